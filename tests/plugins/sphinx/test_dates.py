"""Dates by text, with autodoc, includes, toctrees and ablog."""

import pytest

CONF = """
import sys; sys.path.append("..")
extensions += ["sphinx.ext.autodoc", "ablog"]
"""
MODULE = '''def sail(harbour, speed=12):
    """Leave the pier and steer for the harbour that the captain has chosen."""
    return speed * 2


def moor(rope):
    """Tie the boat to the nearest bollard, and then stop both of its engines."""


def refuel(litres):
    """Fill both tanks from the barge that waits behind the old lighthouse."""
    return litres + 1
'''
SCRIPT = """timetable = load_timetable(season, island, northern_pier)
print(first_departure(timetable, after=sunrise))
book_ticket(adults=two, children=three, bicycles=none)
"""


def document(title, body, above=":orphan:"):
    return f"{above}\n\n{title}\n{'=' * 20}\n\n{body}\n"


FILES = {
    "port.py": MODULE,
    "script.py": SCRIPT,
    **{f"src/{name}.rst": document("API", f".. autofunction:: port.{name}") for name in ("sail", "moor", "refuel")},
    "src/start.rst": document("Start", ".. literalinclude:: ../script.py\n   :lines: 1-2"),
    "src/script.rst": document("Script", ".. literalinclude:: ../script.py"),
    "src/index.rst": document("Home", ".. toctree::\n\n   boats\n   buses", ""),
    "src/boats.rst": document("Boats", "Rowing is slow.", ""),
    "src/buses.rst": document("Buses", "They are red.", ""),
    "src/news.rst": document("News", ".. postlist::\n   :tags: news"),
    "src/kept.rst": document("Kept", "Nothing happened.", ".. post:: Jan 01, 2015\n   :tags: news"),
    "src/new.rst": document("New", "Soon.", ".. post::\n   :tags: news"),
    "src/edited.rst": document("Edited", "She is green.", ".. post:: Jan 01, 2016\n   :tags: paint"),
}
EDITS = [
    (2021, "port.py", "captain", "pilot"),
    (2021, "src/boats.rst", "Boats", "Ships"),
    (2022, "port.py", "moor(rope)", "moor(rope, knot=None)"),
    (2022, "src/buses.rst", "red", "blue"),
    (2023, "port.py", "litres + 1", "litres + 2"),
    (2023, "script.py", "three", "four"),
    (2024, "src/new.rst", "post::", "post:: Jan 01, 2024"),
    (2025, "src/edited.rst", "green", "white"),
]


@pytest.fixture
def shared_build(project, build):
    project.commit("2020-01-01", FILES)
    for year, name, old, new in EDITS:
        project.commit(f"{year}-01-01", {name: project.read(name).replace(old, new)})
    return build(conf=CONF)


@pytest.mark.parametrize(
    ("name", "year"),
    [
        pytest.param("sail", 2021, id="autodoc follows a docstring"),
        pytest.param("moor", 2022, id="and a signature"),
        pytest.param("refuel", 2020, id="but neither code nor other functions"),
        pytest.param("script", 2023, id="an included file counts"),
        pytest.param("start", 2020, id="but not outside the included lines"),
        pytest.param("index", 2021, id="a toctree follows titles alone"),
        pytest.param("kept", 2015, id="an imported post keeps its date"),
        pytest.param("edited", 2025, id="a rewritten post takes its edit"),
        pytest.param("news", 2024, id="a postlist follows the posts that it shows"),
    ],
)
def test_each_page_is_dated_by_what_it_shows(built, name, year):
    assert built.days[f"/{name}.html"] == f"{year}-01-01"
