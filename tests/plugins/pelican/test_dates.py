"""Dates by text, on a blog that was imported into git in 2020."""

import pytest

FILES = {
    "content/kept.md": "Title: Kept\nDate: 2015-01-01\nTags: old\n\nNothing happened.",
    "content/restyled.md": "Title: Restyled\nDate: 2016-01-01\nTags: old\n\nSome *plain* words.",
    "content/edited.rst": "Edited\n######\n\n:date: 2017-01-01\n:tags: paint\n:summary: We painted the whole boat.\n\n"
    "Now she is green.\n",
    "content/retitled.md": "Title: Boats\nSlug: retitled\nDate: 2018-01-01\nTags: sea\n\nRowing is slow.",
    "content/stated.md": "Title: Stated\nDate: 2015-01-01\nModified: 2019-01-01\n\nBuses are red.",
    "content/pages/about.md": "Title: About\n\nWe row.",
}
EDITS = {
    "content/restyled.md": ("old\n\nSome *plain*", "old\nAuthor: Ann\n\nSome **plain**"),
    "content/edited.rst": ("green", "white"),
    "content/retitled.md": ("Boats", "Ships"),
    "content/stated.md": ("red", "blue"),
}


@pytest.fixture
def shared_build(project, build):
    project.commit("2020-01-01", FILES)
    project.commit("2022-01-01", {name: FILES[name].replace(*edit) for name, edit in EDITS.items()})
    return build({})


@pytest.mark.parametrize(
    ("loc", "year"),
    [
        pytest.param("/kept.html", 2015, id="an imported post keeps its date"),
        pytest.param("/restyled.html", 2016, id="markup and metadata are no edit"),
        pytest.param("/edited.html", 2022, id="new words are"),
        pytest.param("/retitled.html", 2022, id="and so is a new title"),
        pytest.param("/stated.html", 2019, id="a stated modification stands"),
        pytest.param("/pages/about.html", 2020, id="a page without a date takes its arrival"),
        pytest.param("/tag/old.html", 2016, id="a listing takes its newest member"),
        pytest.param("/tag/sea.html", 2022, id="and follows a title"),
        pytest.param("/tag/paint.html", 2017, id="but not the text below a summary"),
    ],
)
def test_each_page_is_dated_by_what_it_shows(built, loc, year):
    assert built.days[loc] == f"{year}-01-01"
