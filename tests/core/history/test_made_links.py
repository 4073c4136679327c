"""A link that the generator makes, as from a label, changes when the page that it leads to comes or moves."""

import pytest

from support.project import page

BY_LABEL = "See the [ferry][port.Ferry]."


@pytest.fixture
def linking(project, years):
    def build(target_source, target="api/boats.html"):
        pages = {
            "a.html": page(f"<p>See the <a href='{target}#Ferry'>ferry</a>.", sources=[project.folder / "docs/a.md"]),
            target: page("<h1>Boats</h1>", sources=[project.folder / target_source]),
        }
        return years(pages)["a.html"]

    return build


@pytest.fixture
def move(project):
    def commit(old, new, own=BY_LABEL):
        project.commit("2021-01-01", {"docs/a.md": own, old: "# Boats"})
        (project.folder / old).unlink()
        return project.commit("2022-01-01", {new: "Boats\n====="})

    return commit


@pytest.mark.parametrize(
    ("old", "expected"),
    [
        pytest.param("docs/ships.md", 2022, id="a new name"),
        pytest.param("docs/reference/boats.md", 2022, id="a new folder"),
        pytest.param("docs/api/boats.rst", 2021, id="not a new markup"),
        pytest.param("docs/api/boats/index.md", 2021, id="not another source for the same address"),
        pytest.param("manual/api/boats.md", 2021, id="not a move of the whole site"),
    ],
)
def test_a_reference_follows_the_address_of_its_page(move, linking, old, expected):
    move(old, "docs/api/boats.md")
    assert linking("docs/api/boats.md") == expected


@pytest.mark.parametrize(("typed", "expected"), [("api/boats.html", 2021), ("api/boats.md#ferry", 2022)])
def test_a_typed_link_comes_to_life_with_its_page_only_if_it_names_the_source(move, linking, typed, expected):
    move("docs/ships.md", "docs/api/boats.md", own=f"See the [ferry]({typed}).")
    assert linking("docs/api/boats.md") == expected


@pytest.mark.parametrize(("shown", "expected"), [("boats.md", 2022), ("boats.html", 2021)], ids=["dead", "generated"])
def test_such_a_link_changes_when_its_source_is_deleted(move, year, shown, expected):
    move("docs/boats.md", "docs/ships.md", own="See the [ferry](boats.md).")
    assert year("docs/a.md", shows=f"<p>See the <a href={shown}>ferry</a>.") == expected


def test_but_not_when_both_pages_move(project, linking):
    project.commit("2021-01-01", {"manual/a.md": "See the [ferry](api/boats.md).", "manual/api/boats.md": "# Boats"})
    project.git("mv", "manual", "docs")
    project.commit("2022-01-01")
    assert linking("docs/api/boats.md") == 2021


def test_an_address_that_does_not_follow_the_path_does_not_move_with_it(move, linking):
    move("docs/ships.md", "docs/api/boats.md")
    assert linking("docs/api/boats.md", "2020/our-fleet.html") == 2021


def test_an_ignored_commit_moves_no_reference(project, move, linking):
    project.commit("2023-01-01", {".git-blame-ignore-revs": move("docs/ships.md", "docs/api/boats.md")})
    assert linking("docs/api/boats.md") == 2021


def test_a_reference_comes_with_the_page_that_is_generated_for_a_new_module(project, linking):
    project.commit("2021-01-01", {"docs/a.md": BY_LABEL})
    project.commit("2022-01-01", {"port/boats.py": "class Ferry: ...\n"})
    assert linking("docs/api/port/boats.md", "api/port/boats.html") == 2022


@pytest.mark.parametrize(("others", "expected"), [([], 2022), (["guide"], None)])
def test_links_alone_date_only_an_index_of_generated_pages(project, years, others, expected):
    project.commit("2021-01-01", {"port/piers.py": "", "docs/guide.md": "# Guide"})
    project.commit("2022-01-01", {"port/boats.py": "SEATS = 40"})
    names = ["port.piers", "port.boats", *others]
    pages = {f"{name}.html": page(name, sources=[project.folder / f"docs/{name}.md"]) for name in names}
    links = "".join(f"<a href='{name}.html'>More</a>" for name in names)
    assert years({"api.html": page(links, sources=[project.folder / "docs/api.md"]), **pages})["api.html"] == expected
