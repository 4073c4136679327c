"""What a site shows of its objects. A page has no trace of a part that is gone, so others of its kind must tell."""

from collections import Counter
from collections.abc import Hashable

# Pages may have options of their own, and a part may be found or missed by chance.
_CLEAR_MAJORITY = 3  # times as many


class Habits:
    """It is filled while the pages are read, and asked only after the last."""

    def __init__(self) -> None:
        self._shown: Counter[Hashable] = Counter()
        self._hidden: Counter[Hashable] = Counter()

    def note(self, kind: Hashable, *, is_shown: bool) -> None:
        (self._shown if is_shown else self._hidden)[kind] += 1

    def shows(self, kind: Hashable) -> bool:
        return self._shown[kind] > _CLEAR_MAJORITY * self._hidden[kind]

    def hides(self, kind: Hashable) -> bool:
        return self._hidden[kind] > _CLEAR_MAJORITY * self._shown[kind]
