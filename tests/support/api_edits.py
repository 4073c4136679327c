"""Edits of a package, for a real generator to judge: a page's date must move just where the page itself changes.

Each edit has its own copy of the package, and its own page.
"""

import re

from selectolax.lexbor import LexborHTMLParser

INIT = '''"""Boats that cross the sound."""

from .boats import Cargo, Ferry, Ticket, timetable
from .piers import Pier

__all__ = ["Cargo", "Ferry", "Pier", "Ticket", "timetable"]
'''
BOATS = '''"""The fleet, and what it carries."""

import enum
from dataclasses import dataclass
from typing import Optional, final

from .piers import Place, Vessel

CRUISING = 12


class Ferry(Vessel):
    """A boat that carries people and cars across the *narrow* sound."""

    flag: str = "blue"
    """What it flies at the stern."""

    def __init__(self, name, seats=40):
        self.name = name

    def sail(self, harbour: Place, speed: int = CRUISING, wind: Optional[float] = None) -> bool:
        """Leave the pier and steer for a harbour.

        Args:
            harbour: The Place where the captain wants to go.
            speed: In knots.

        Returns:
            Whether it arrived.
        """
        return speed * 2 > 20

    @property
    def draught(self) -> int:
        """How deep it lies.

        To find out:
        1. Drop the lead.
        2. Read the line.

        Raises:
            KeyError: In dock.
        """

    @staticmethod
    def horn(times=1):
        """Sound it."""

    def moor(self, rope):
        """Tie up."""

    def paint(self, colour):
        pass

    def scrub(self, brush):
        pass

    def _refuel(self, litres):
        """Fill both tanks from the barge."""


@dataclass
class Ticket:
    """The right to one crossing."""

    holder: str
    price: int = 30
    is_return: bool = False
    berth: Optional[int] = None
    """Where to sleep."""


class Cargo(enum.Enum):
    """What lies on the deck."""

    CARS = "cars"
    """With their drivers."""
    SHEEP = "sheep"
    """With a dog."""


def timetable(season, holidays=False):
    """List all departures of one season."""
    return sorted(season)


def _private(tide):
    """Nobody reads this."""
'''
PIERS = '''"""Where boats lie."""

Place = str | bytes


class Vessel:
    """Anything that floats."""

    def anchor(self, depth=10):
        """Drop the hook."""

    def sink(self):
        """Go under."""


class Pier:
    """A place to get on board."""
'''
PACKAGE = {"__init__.py": INIT, "boats.py": BOATS, "piers.py": PIERS}
MOOR = '    def moor(self, rope):\n        """Tie up."""\n\n'
HORN = '    @staticmethod\n    def horn(times=1):\n        """Sound it."""\n\n'
TIMETABLE = (
    'def timetable(season, holidays=False):\n    """List all departures of one season."""\n    return sorted(season)\n'
)

# One that adds or removes words is also tried the other way.
EDITS = {
    "docstring": ("captain", "pilot"),
    "end_of_docstring": (" of one season", ""),
    "short_docstring": ("Tie up", "Make fast"),
    "whole_docstring": ('"""Tie up."""', "pass"),
    "short_section": ("KeyError", "ValueError"),
    "docstring_markup": ("*narrow*", "**narrow**"),
    "docstring_list": ("To find out:\n", "To find out:\n\n"),
    "docstring_style": ("Args:", "Arguments:"),
    "package_docstring": ("cross the sound", "cross the bay"),
    "attribute_docstring": ("stern", "mast"),
    "private_docstring": ("barge", "truck"),
    "parameter_name": ("rope)", "line)"),
    "parameter": (", holidays=False", ""),
    "only_parameter": ("self, rope", "self"),
    "parameter_order": ("name, seats=40", "seats, name=40"),
    "default": ("times=1", "times=3"),
    "any_default": ("holidays=False", "holidays"),
    "empty_default": ("holidays=False", "holidays=()"),
    "constant": ("CRUISING = 12", "CRUISING = 15"),
    "annotation": ("speed: int", "speed: float"),
    "optional": ("Optional[float]", "float"),
    "field_union": ("berth: Optional[int]", "berth: int | None"),
    "union_spelling": ("Optional[float]", "float | None"),
    "alias": ("str | bytes", "str | complex"),
    "result": ("-> bool", "-> complex"),
    "property_type": ("(self) -> int", "(self) -> float"),
    "constructor": ("seats=40", "seats=50"),
    "whole_constructor": ("    def __init__(self, name, seats=40):\n        self.name = name\n\n", ""),
    "private_signature": ("litres", "gallons"),
    "wrapping": ("moor(self, rope)", "moor(\n        self,\n        rope,\n    )"),
    "quotes": ('"blue"', "'blue'"),
    "code": ("speed * 2", "speed * 3"),
    "operator": ("speed * 2", "speed + 2"),
    "private_function": ("(tide)", "(moon)"),
    "import": ("import enum\n", "import enum\nimport os\n"),
    "async": ("def moor", "async def moor"),
    "static": ("@staticmethod\n    def horn(", "@classmethod\n    def horn(cls, "),
    "attribute_value": ('"blue"', '"red"'),
    "attribute_type": ("flag: str", "flag: object"),
    "field": ("    is_return: bool = False\n", ""),
    "field_order": (
        "    price: int = 30\n    is_return: bool = False\n",
        "    is_return: bool = False\n    price: int = 30\n",
    ),
    "field_default": ("= 30", "= 35"),
    "field_type": ("holder: str", "holder: bytes"),
    "enum_value": ('"sheep"', '"goats"'),
    "enum_member": ('    SHEEP = "sheep"\n    """With a dog."""\n', ""),
    "method": (MOOR, ""),
    "method_name": ("def moor", "def dock"),
    "method_order": (HORN + MOOR, MOOR + HORN),
    "bare_method": ("    def paint(", "    def polish(self):\n        pass\n\n    def paint("),
    "bare_parameter": ("colour", "shade"),
    "only_method": ('on board."""\n', 'on board."""\n\n    def close(self):\n        """Lock the gate."""\n'),
    "base": ("Pier:", "Pier(Vessel):"),
    "inherited_docstring": ("the hook", "the chain"),
    "inherited_default": ("depth=10", "depth=20"),
    "inherited_method": ('\n    def sink(self):\n        """Go under."""\n', ""),
    "override": ("    def _refuel", '    def sink(self):\n        """Go under."""\n\n    def _refuel'),
    "special_method": ("    def scrub(", '    def __len__(self):\n        """Count the people."""\n\n    def scrub('),
    "constructor_docstring": ("        self.name = name", '        """Launch it."""\n        self.name = name'),
    "no_result": ("rope):", "rope) -> None:"),
    "no_annotation": ("holidays=False", "holidays: bool = False"),
    "late_annotations": ("import enum\n", "from __future__ import annotations\n\nimport enum\n"),
    "bare_attribute": ("    flag: str", "    masts = 2\n    flag: str"),
    "instance_attribute": ("self.name = name", "self.name = name\n        self.seats = seats"),
    "only_bare_method": ('on board."""\n', 'on board."""\n\n    def close(self):\n        pass\n'),
    "quoted_type": ("harbour: Place,", 'harbour: "Place",'),
    "comment": ("speed * 2 > 20", "speed * 2 > 20  # noqa"),
    "final": ("class Ferry(", "@final\nclass Ferry("),
    "export": ('"Pier", ', ""),
}
MOVED = {
    "__init__.py": INIT.replace(", timetable\n", "\n").replace("import Pier", "import Pier, timetable"),
    "boats.py": BOATS.replace(TIMETABLE, ""),
    "piers.py": f"{PIERS}\n\n{TIMETABLE}",
}
STARRED = '"""Boats that cross the sound."""\n\nfrom .boats import *\n'
# A function has the name of its module.
NAMESAKE = PACKAGE | {
    "__init__.py": INIT.replace(", timetable\n", "\nfrom .timetable import timetable\n"),
    "timetable.py": TIMETABLE,
}


def _versions():
    """Yield each page's name, with its package before and after."""
    for name, (old, new) in EDITS.items():
        assert "".join(PACKAGE.values()).count(old) == 1, old
        edited = {file: source.replace(old, new) for file, source in PACKAGE.items()}
        yield f"{name}_made", (PACKAGE, edited)
        if len(re.findall(r"\w+", old)) != len(re.findall(r"\w+", new)):
            yield f"{name}_undone", (edited, PACKAGE)
    yield "move_made", (PACKAGE, MOVED)
    yield (
        "star_made",
        (PACKAGE | {"__init__.py": f"{STARRED}from .piers import *\n"}, PACKAGE | {"__init__.py": STARRED}),
    )
    yield "namesake_made", (NAMESAKE, NAMESAKE | {"__init__.py": NAMESAKE["__init__.py"].replace('"Pier", ', "")})
    yield "exports_made", (PACKAGE | {"__init__.py": INIT.partition("\n__all__")[0]}, PACKAGE)


VERSIONS = dict(_versions())
NAMES = list(VERSIONS)


def wrongly_dated(project, build):
    """Commit the packages in 2021 and the edits in 2022. Return the year of each page whose year is wrong."""
    project.write({".gitignore": "site\ndoctrees\n"})
    contents = []
    for version, day in enumerate(["2021-01-01", "2022-01-01"]):
        for name in NAMES:
            project.write({f"lib/{name}/{file}": source for file, source in VERSIONS[name][version].items()})
        project.commit(day)
        build()
        contents.append({name: _content(project, name) for name in NAMES})
    changed = [name for name in NAMES if contents[0][name] != contents[1][name]]
    assert 5 < len(changed) < len(NAMES) - 5
    entries = project.listed()
    years = {name: entries[f"/{name}.html"]["lastmod"][:4] for name in NAMES}
    return {name: year for name, year in years.items() if year != ("2022" if name in changed else "2021")}


def _content(project, name):
    content = LexborHTMLParser(project.read(f"site/{name}.html")).css_first("[role=main]")
    for numbers in content.css(".linenos"):
        numbers.decompose()
    targets = [link.attributes["href"].partition("#")[0] for link in content.css("a[href]")]
    return re.findall(r"\w+| [*+] ", content.text(separator=" ")), targets
