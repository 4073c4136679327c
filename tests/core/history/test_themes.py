"""Where no element holds the content alone, the theme is what every page shows."""

import pytest

MENU = "<div class=menu><a href=p1.html>Fares</a> <a href=p2.html>Night boats</a></div>"
SOURCES = {"0.md": "# Zero", "1.md": "# Fares", "2.md": "# Late boats", "3.md": "# Three"}


@pytest.fixture
def first_year(project, edit, years):
    """Retitle a page of the menu in 2022, and date the first page, whose body is given."""

    def build(body, others="<main>{}</main>", more=None):
        edit("2.md", SOURCES["2.md"], "Late", "Night", {name: SOURCES[name] for name in ("0.md", "1.md", "3.md")})
        bodies = [body, *(others.format(f"<h1>{title}</h1>") for title in ("Fares", "Night boats", "Three"))]
        pages = {
            f"p{number}.html": (MENU + html, {"sources": [project.folder / f"{number}.md"]})
            for number, html in enumerate(bodies)
        }
        return years(pages | (more or {}))["p0.html"]

    return build


@pytest.mark.parametrize("others", ["<main>{}</main>", "{}"], ids=["among other kinds", "among its like"])
@pytest.mark.parametrize("body", ["<h1>Zero</h1>", "<h1>Zero</h1><main></main>"], ids=["no element", "an empty one"])
def test_a_menu_dates_no_page(first_year, body, others):
    assert first_year(body, others) == 2021


def test_a_link_that_the_content_has_too_does(first_year):
    assert first_year("<h1>Zero</h1><a href=p2.html>Night boats</a>") == 2022


@pytest.mark.parametrize(
    "html",
    ["<meta http-equiv=refresh content='0; url=p1.html'>Moved", "<html lang=de><p>Fahrpreise"],
    ids=["a redirect", "another language"],
)
def test_a_page_with_no_reason_to_show_the_menu_is_not_compared(first_year, html):
    assert first_year("<h1>Zero</h1>", more={"other.html": html}) == 2021


def test_tracked_html_does_not_change_with_its_menu(project, years):
    def site(menu):
        return {f"p{number}.html": f"{menu}<p>Page {number}" for number in range(4)}

    for day, menu in {"2021-01-01": "", "2022-01-01": MENU}.items():
        project.commit(day, {f"site/{name}": html for name, html in site(menu).items()})
    assert set(years(site(MENU), {"html_only": True}).values()) == {2021}
