"""A page that shows the project's version changes with each release."""

import pytest

from support.project import page

OWN = {"a.md": "# Port |release|\n\nIt moors your boats."}
PROJECT = '[project]\nname = "port"\nversion = "2.0.4"\n'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pyproject.toml", PROJECT),
        ("src/port/__init__.py", "import os\n\n__version__: str = '2.0.4'\n"),
        ("docs/conf.py", 'release = "v2.0.4"\n'),
        ("package.json", '{\n  "version": "2.0.4"\n}'),
        ("mkdocs.yml", "extra:\n  version: 2.0.4\n"),
        ("VERSION", "2.0.4\n"),
    ],
)
def test_the_version_is_found_where_projects_state_it(edit, year, name, text):
    edit(name, text, "2.0.4", "2.1.0", OWN)
    assert year("a.md", shows="<h1>Port 2.1.0</h1><p>It moors your boats.") == 2022


@pytest.mark.parametrize("name", ["VERSION", "__version_info__"])
def test_a_version_may_be_a_tuple(edit, year, name):
    edit("port/__init__.py", f"{name} = (2, 0, 4, 'final')\n", "0, 4", "1, 0", OWN)
    assert year("a.md", shows="<h1>Port 2.1.0</h1><p>It moors your boats.") == 2022


@pytest.mark.parametrize(
    ("new", "shows", "expected"),
    [
        pytest.param("2.1.0", "<h1>Port 2.1</h1>", 2022, id="a short form in the headline"),
        pytest.param("2.1.0", "<p>This is version 2.1.", 2022, id="or after its word"),
        pytest.param("2.1.0rc1", "<p>pip install port==2.1.0rc1", 2022, id="a candidate"),
        pytest.param("2.1.0", "<a href='https://example.net/v2.1.0/'>Get it</a>", 2022, id="a link"),
        pytest.param("2.0.5", "<h1>Port 2.0</h1>", 2021, id="not a short form that stays"),
        pytest.param("2.1.0", "<p>It is 2.1 metres deep.", 2021, id="not a measure"),
        pytest.param("2.1.0", "<p>It needs Sea 2.1.5.", 2021, id="not another number"),
    ],
)
def test_a_release_counts_where_the_page_shows_it(edit, year, new, shows, expected):
    edit("pyproject.toml", PROJECT, "2.0.4", new, OWN)
    assert year("a.md", shows=f"{shows}<p>It moors your boats.") == expected


@pytest.mark.parametrize("number", ["2.1.0", "v2.1.0"])
def test_a_number_that_a_source_has_does_not_follow_the_release(edit, year, number):
    edit("pyproject.toml", PROJECT, "2.0.4", "2.1.0", OWN | {"CHANGES.md": f"## {number}\n\nIt moors at night too."})
    shows = f"<p>It moors your boats.<h2>{number}</h2><p>It moors at night too."
    assert year("a.md", "CHANGES.md", shows=shows) == 2021


@pytest.mark.parametrize(("entry", "expected"), [("Changes", 2022), ("2.1.0", 2021)])
def test_a_listed_page_is_that_source_only_if_the_list_shows_its_number(project, edit, years, entry, expected):
    edit("pyproject.toml", PROJECT, "2.0.4", "2.1.0", OWN | {"news.md": "# Changes\n\n## 2.1.0\n\nIt moors at night."})
    heading = "<h1>Port 2.1.0</h1>" if entry == "Changes" else "<h1>Port</h1>"
    pages = {
        "a.html": page(
            f"{heading}It moors your boats. <a href=news.html>{entry}</a>", sources=[project.folder / "a.md"]
        ),
        "news.html": page("<h1>Changes</h1>", sources=[project.folder / "news.md"]),
    }
    assert years(pages)["a.html"] == expected


def test_a_declaration_that_moves_is_no_release(project, year):
    project.commit("2021-01-01", OWN | {"setup.py": "setup(\n    version='2.0.4',\n)"})
    project.commit("2022-01-01", {"setup.py": "setup()", "pyproject.toml": PROJECT})
    assert year("a.md", shows="<h1>Port 2.0.4</h1><p>It moors your boats.") == 2021


@pytest.mark.parametrize(
    ("shows", "expected"),
    [
        pytest.param("Port 2.1.0", 2021, id="in the text"),
        pytest.param("<a href='https://example.net/2.1.0/'>Get it</a>", 2021, id="in one link"),
        pytest.param("<a href='https://example.net/2.1.0/{}.py'>Source</a>", 2022, id="not in each page's own link"),
    ],
)
def test_a_version_on_every_page_is_the_themes(project, edit, years, shows, expected):
    edit("pyproject.toml", PROJECT, "2.0.4", "2.1.0", {f"{name}.md": f"The {name} pier." for name in "abcd"})
    pages = {
        f"{name}.html": page(f"<p>The {name} pier.<p>{shows.format(name)}", sources=[project.folder / f"{name}.md"])
        for name in "abcd"
    }
    assert set(years(pages).values()) == {expected}
