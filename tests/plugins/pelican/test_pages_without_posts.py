"""Pelican hands the home page and the page of tags every post, whether or not they show any."""

import pytest

WELCOME = "I build wooden boats in a shed by the northern pier, and write about them here from time to time."


@pytest.mark.parametrize(
    ("loop", "expected"),
    [
        pytest.param("", "2020-01-01", id="a landing page takes its template's date"),
        pytest.param("<h2>{{ article.title }}</h2>", "2022-01-01", id="one with titles follows the posts"),
        pytest.param("<a href='{{ article.url }}'>More</a>", "2022-01-01", id="and so does one with links"),
    ],
)
def test_the_home_page_follows_the_posts_only_if_it_shows_them(project, build, loop, expected):
    template = f"<main><p>{WELCOME}</p>{{% for article in articles %}}{loop}{{% endfor %}}</main>"
    project.commit("2020-01-01", {"templates/index.html": template})
    project.commit("2022-01-01", {"content/oars.md": "Title: Oars\nDate: 2022-01-01\n\nAsh is best."})
    build({}, "THEME_TEMPLATES_OVERRIDES = ['templates']")
    assert project.listed()["/"]["lastmod"].startswith(expected)


@pytest.mark.parametrize("theme", ["simple", "notmyidea"])
def test_an_empty_page_of_tags_stays_as_old_as_the_first_post(project, build, theme):
    for year, name in {2020: "oars", 2021: "sails", 2022: "ropes"}.items():
        post = f"Title: {name.title()}\nDate: {year}-01-01\n\nAll about {name}."
        project.commit(f"{year}-01-01", {f"content/{name}.md": post})
    build({}, f"THEME = '{theme}'; DIRECT_TEMPLATES = ['index', 'tags', 'archives']")
    years = {loc: entry["lastmod"][:4] for loc, entry in project.listed().items()}
    assert (years["/tags.html"], years["/archives.html"], years["/"]) == ("2020", "2022", "2022")
