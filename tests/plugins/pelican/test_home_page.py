"""Pelican hands the home page every post, whether or not its template shows them."""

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
def test_it_follows_the_posts_only_if_it_shows_them(project, build, loop, expected):
    template = f"<main><p>{WELCOME}</p>{{% for article in articles %}}{loop}{{% endfor %}}</main>"
    project.commit("2020-01-01", {"templates/index.html": template})
    project.commit("2022-01-01", {"content/oars.md": "Title: Oars\nDate: 2022-01-01\n\nAsh is best."})
    build({}, "THEME_TEMPLATES_OVERRIDES = ['templates']")
    assert project.listed()["/"]["lastmod"].startswith(expected)
