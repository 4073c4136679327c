"""Which of Pelican's files are pages."""

import pytest

DATE = "Date: 2024-01-05"
FILES = {
    "open.md": f"Title: Open\n{DATE}\nTags: boats\n\nText",
    "body.md": f"Title: Body\n{DATE}\nModified: 2024-02-06\n\nSitemap: false\nDate: 05/03/2024\nModified: soon\n",
    "quote.rst": "Quote\n#####\n\n:date: 2024-01-05\n\nType this::\n\n   :sitemap: false\n\n:modified: 05/03/2024\n",
    "future.md": "Title: Future\nDate: 2999-01-01\nTags: boats, merger\n\nText",
    "draft.md": f"Title: Draft\n{DATE}\nStatus: draft\nSitemap: true\n\nText",
    "off.md": f"Title: Off\n{DATE}\nSitemap: false\nSitemap_priority: 9\n\nText",
    "pages/hidden.md": "Title: Hidden\nStatus: hidden\n\nText",
    "pages/wanted.md": "Title: Wanted\nStatus: hidden\nSitemap: true\n\nText",
    "original.md": f"Title: Ferry\nSlug: ferry\nLang: en\n{DATE}\n\nThe ferry leaves at nine.",
    "copy.md": f"Title: Ferry\nSlug: ferry\nLang: fr\n{DATE}\n\nThe ferry leaves at nine.",
    "real.md": f"Title: Fähre\nSlug: ferry\nLang: de\n{DATE}\n\nDie Fähre geht um neun.",
    "extra/demo.html": "<p>Demo",
}


@pytest.fixture
def shared_build(build):
    return build(FILES, 'STATIC_PATHS = ["extra"]; ARTICLE_EXCLUDES = ["extra", "pages"]')


@pytest.mark.parametrize(("loc", "day"), [("/body.html", "2024-02-06"), ("/quote.html", "2024-01-05")])
def test_body_text_is_not_metadata(built, loc, day):
    assert built.days[loc] == day


def test_body_text_gives_no_notice(built):
    assert "unclear-date" not in built.output


def test_a_listing_of_unpublished_members_alone_is_left_out(built):
    assert [loc for loc in built.listed if loc.startswith("/tag/")] == ["/tag/boats.html"]


def test_a_hidden_page_is_listed_only_if_it_asks(built):
    assert [loc for loc in built.listed if loc.startswith("/pages/")] == ["/pages/wanted.html"]


def test_a_draft_is_left_out_even_if_it_asks(built):
    assert [loc for loc in built.listed if "draft" in loc] == []


def test_a_page_that_is_left_out_gives_no_message(built):
    assert "off.md" not in built.output


def test_a_file_that_copies_its_original_is_no_translation(built):
    links = {"de": "/ferry-de.html", "en": "/ferry.html", "x-default": "/ferry.html"}
    assert built.listed["/ferry.html"]["links"] == links
    assert "/ferry-fr.html" not in built.listed


def test_copied_html_is_counted(built):
    assert "copied HTML not in include_files: 1" in built.output
