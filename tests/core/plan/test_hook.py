"""The user's hook has the last word on each entry."""

from dataclasses import replace

import pytest

from sitemapkit import Image, SitemapError
from support.project import page, paths, reasons, typed
from support.sitemaps import BASE, column

PAGES = {"a.html": "<p>A", "b.html": "<p>B"}


def versions(*languages):
    return {f"{code}.html": page(language=code, translation_key="k") for code in languages}


def without(language):
    return lambda entry, page: None if page.language == language else entry


def test_it_sees_only_the_listed_pages(project):
    seen = []
    pages = {"a.html": page(kind="article"), "b.html": typed(sitemap=False)}
    project.generate(pages, hook=lambda entry, page: seen.append((entry.loc, page.file, page.kind)))
    assert seen == [(f"{BASE}a.html", "a.html", "article")]


def test_none_drops_the_page_and_the_links_to_it(project):
    result = project.generate(versions("en", "de", "fr"), hook=without("fr"), x_default=False)
    links = {"de": "/de.html", "en": "/en.html"}
    assert reasons(result) == {"/fr.html": "dropped by hook"}
    assert column(project.listed(), "links") == {"/de.html": links, "/en.html": links}


def test_a_page_whose_only_translation_is_dropped_has_no_links(project):
    project.generate(versions("en", "de"), hook=without("de"))
    assert project.listed() == {"/en.html": {}}


def test_two_pages_moved_to_one_address_are_listed_once(project):
    result = project.generate(PAGES, hook=lambda entry, page: replace(entry, loc="same"))
    assert paths(result) == ["/same"]
    assert reasons(result) == {"/b.html": "duplicate"}


def test_none_in_a_field_empties_it(project):
    pages = {"a.html": "<img src=https://example.net/a.png>"}
    project.generate(pages, hook=lambda entry, page: replace(entry, images=None, videos=None, alternates=None))
    assert project.listed() == {"/a.html": {}}


@pytest.mark.parametrize("loc", ["mailto:a@example.org", "https://example.net/a"])
def test_an_address_that_cannot_be_listed_is_named(project, loc):
    with pytest.raises(SitemapError, match=loc):
        project.generate(PAGES, hook=lambda entry, page: replace(entry, loc=loc))


def test_what_it_leaves_alone_is_kept(project):
    pages = {"a.html": "<h1>A</h1><img src=//example.net/a.png><iframe src=//youtu.be/abcDEF12345></iframe>"}
    untouched = project.generate(pages).entries
    assert project.generate(pages, hook=lambda entry, page: entry).entries == untouched


def test_editing_one_pages_links_leaves_those_of_its_translations(project):
    def hook(entry, page):
        if page.language == "de":
            entry.alternates["ja"] = "https://example.jp/"
        return entry

    project.generate(versions("de", "en"), hook=hook, x_default=False)
    assert project.listed()["/en.html"] == {"links": {"de": "/de.html", "en": "/en.html"}}


def test_an_entry_of_the_wrong_type_is_named_and_nothing_is_written(project):
    with pytest.raises(SitemapError, match=r"a\.html: can't be listed: an image's loc has the wrong type"):
        project.generate(PAGES, hook=lambda entry, page: replace(entry, images=[Image(7)]))
    assert project.published() == {}


def test_a_failure_names_the_line_that_raised_it(project):
    project.write({"hooks.py": "def adjust(entry, page):\n    fail()\n\ndef fail():\n    raise KeyError('tag')\n"})
    with pytest.raises(SitemapError, match=r"KeyError: 'tag' \(.*hooks\.py, line 5\)"):
        project.generate(PAGES, hook="hooks.py:adjust")


def test_links_follow_a_page_that_the_hook_moves(project):
    project.generate(versions("en", "de"), hook=lambda entry, _: replace(entry, loc=entry.loc.replace("de.html", "de")))
    links = {"de": "/de", "en": "/en.html", "x-default": "/en.html"}
    assert column(project.listed(), "links") == {"/de": links, "/en.html": links}


@pytest.mark.parametrize(
    ("hook", "cause"), [(lambda *_: 1 / 0, "ZeroDivisionError.*line"), (lambda *_: True, "returned True")]
)
def test_a_broken_hook_names_the_page_and_writes_nothing(project, hook, cause):
    with pytest.raises(SitemapError, match=cause) as error:
        project.generate(versions("en"), hook=hook)
    assert "en.html" in str(error.value)
    assert project.published() == {}


def test_a_link_to_another_site_is_kept(project):
    pages = {"a.html": typed(sitemap_alternates={"ja": "https://example.jp/"})}
    project.generate(pages, hook=lambda entry, page: entry, x_default=False)
    assert column(project.listed(), "links") == {"/a.html": {"en": "/a.html", "ja": "https://example.jp/"}}


def test_links_follow_what_it_does_in_the_builds_of_other_languages(project):
    def hook(entry, page):
        return None if page.language == "fr" else replace(entry, loc=entry.loc.replace(page.file, "moved"))

    bases = {"en": BASE, "de": f"{BASE}de/", "fr": f"{BASE}fr/"}
    project.generate(
        {"a.html": page(language="en", elsewhere={"de": 1, "fr": 1})}, languages=bases, hook=hook, x_default=False
    )
    assert column(project.listed(), "links") == {"/moved": {"de": "/de/moved", "en": "/moved"}}


def test_its_edits_to_media_are_made_once_however_many_builds_there_are(project):
    def hook(entry, page):
        entry.images[0].loc += "?large"
        entry.videos[0].title += "!"
        return entry

    html = "<h1>Head</h1><img src=//example.net/a.png><iframe src=//youtu.be/abcDEF12345></iframe>"
    pages = {"a.html": page(html, language="en", elsewhere={"de": 1})}
    (entry,) = project.generate(pages, languages={"en": BASE, "de": f"{BASE}de/"}, hook=hook).entries
    assert entry.images == [Image("https://example.net/a.png?large")]
    assert entry.videos[0].title == "Head!"
