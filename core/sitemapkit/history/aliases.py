"""The type aliases and constants whose values a Sphinx page shows: as documented objects, or inside signatures."""

from collections import defaultdict
from itertools import pairwise

from sitemapkit.history.declarations import Value
from sitemapkit.history.named import module_called
from sitemapkit.history.shown import Shown
from sitemapkit.history.wording import Wording
from sitemapkit.history.words import Words
from sitemapkit.history.workspace import Tracked

_DEEPEST = 20


def documented_values(file: Tracked, shown: Shown) -> set[str]:
    """Return the names that a page shows with their values after them, unless its own source has typed those."""
    documented = set()
    for name, values in file.text().module.values.items():
        starts = [[b"alias", b"of"], *(value.words[:2] for value in values if value.words)]
        if (
            shown.names(name)
            and _follows(name, starts, shown.wording)
            and not _follows(name, starts, shown.own_wording)
        ):
            documented.add(name)
    return documented


def _follows(name: str, starts: list[Words], wording: Wording) -> bool:
    return any(wording.words_after(name, start) == set(start) for start in starts)


class Expansions:
    """Finds the names that a page replaces by their values, which may stand in another module."""

    def __init__(self, shown: Shown) -> None:
        self._shown = shown
        self._answers: dict[tuple[Tracked, str], bool] = {}
        self.by_file: dict[Tracked, set[str]] = defaultdict(set)  # under the file that gives the value

    def add_signatures(self, file: Tracked) -> None:
        for signature in file.text().module.signatures:
            if self._shown.names(signature.shown_name):
                for name in signature.names:
                    self._follow(name, file, 0)

    def _follow(self, name: str, file: Tracked, depth: int) -> bool:
        """Tell whether the page shows a name's value, or that of a name in it."""
        if (file, name) not in self._answers:
            self._answers[file, name] = False  # for now, as an alias may contain itself
            if depth < _DEEPEST and not self._shown.has_element(name):
                self._answers[file, name] = self._is_expanded(name, file, depth + 1)
        return self._answers[file, name]

    def _is_expanded(self, name: str, file: Tracked, depth: int) -> bool:
        values = file.text().module.values.get(name, [])
        inner = [self._follow(other, file, depth) for value in values for other in value.names]
        if any(inner) or any(map(self._shows_part_of, values)):
            self.by_file[file].add(name)
            return True
        origin = _origin(name, file)
        return origin is not None and self._follow(name, origin, depth)

    def _shows_part_of(self, value: Value) -> bool:
        """A page that hides annotations has no two of its words together."""
        parts = list(map(b" ".join, pairwise(value.words))) or value.words
        return any(part in self._shown.wording for part in parts)


def _origin(name: str, file: Tracked) -> Tracked | None:
    """Return the tracked module from which a module imports a name."""
    written = file.text().module.imports.get(name, "")
    dots = len(written) - len(written.lstrip("."))
    package = file.path.split("/")[:-dots] if dots else []
    parts = [*package, *filter(None, written.split("."))]
    return module_called(parts, file.repository) if parts else None
