"""A sitemap that loses its site says so, and keys that were not typed for us fail no build."""

import pytest

from sitemapkit import Reason
from support.project import canonical, codes, page, problems, typed
from support.sitemaps import BASE

MOVED = "<meta http-equiv=refresh content='0;url=https://example.net/'>"
NOINDEX = "<meta name=robots content=noindex><p>Text"


def levels(result):
    return {str(diagnostic.code): diagnostic.level for diagnostic in result.diagnostics}


def test_nothing_listed_gives_the_commonest_reason(project):
    result = project.generate(
        {"a.html": page(withheld=Reason.DRAFT), "b.html": MOVED, "c.html": MOVED, "404.html": "Lost"}
    )
    assert levels(result) == {"nothing-listed": "warning"}
    assert problems(result) == [
        'no page is listed, so there is no sitemap: the reason is "redirect" for 2 pages; '
        "this one names https://example.net/"
    ]


@pytest.mark.parametrize(
    ("described", "options"),
    [
        (NOINDEX, {}),
        (typed(sitemap=False), {}),
        ("<p>Text", {"exclude": "a.html"}),
        ("<p>Text", {"skip_kinds": "page utility"}),
        ("<p>Text", {"hook": lambda entry, page: None}),
    ],
)
def test_an_empty_sitemap_that_was_asked_for_gets_no_warning(project, described, options):
    assert codes(project.generate({"a.html": described, "404.html": "<p>Lost", "old.html": MOVED}, **options)) == []


def test_a_site_without_pages_gets_no_warning(project):
    assert codes(project.generate({})) == []


def test_over_half_the_pages_leading_away_get_a_notice_with_an_example(project):
    result = project.generate({"index.html": "<p>Home", "a.html": MOVED, "b.html": canonical(BASE)})
    assert levels(result) == {"mostly-elsewhere": "notice"}
    assert problems(result) == [
        "2 of 3 pages are left out as redirects or for their canonical link; this one leads to https://example.net/"
    ]


def test_half_the_pages_leading_away_get_none(project):
    assert codes(project.generate({"index.html": "<p>Home", "a.html": MOVED})) == []


@pytest.mark.parametrize(
    "metadata",
    [
        {"date": "soon"},
        {"updated": True},
        {"lang": "Klingon!"},
        {"title": {"a": 1}},
        {"modified": "9" * 30},
        {"date": "1/2/2024"},
    ],
    ids=str,
)
def test_keys_that_were_not_typed_for_us_never_warn(project, metadata):
    assert "warning" not in levels(project.generate({"a.html": typed(**metadata)})).values()


def test_an_ambiguous_date_gets_a_notice(project):
    assert levels(project.generate({"a.html": typed(date="1/2/2024")})) == {"unclear-date": "notice"}


@pytest.mark.parametrize("typed_date", ["1/2/2024", "99999999999999999999-01-01"])
def test_a_bad_date_in_our_own_key_warns(project, typed_date):
    assert levels(project.generate({"a.html": typed(sitemap_lastmod=typed_date)})) == {"bad-metadata": "warning"}


def test_one_cause_gives_one_message_with_a_count(project):
    result = project.generate({f"{name}.html": typed(sitemap_priority="high") for name in "abc"})
    assert problems(result) == ["sitemap_priority: 'high' is not a number (and 2 more cases; `report` lists them)"]


def test_a_bad_language_warns_only_where_our_keys_tie_the_pages(project):
    by_generator = {f"{code}.html": page(language=code, translation_key="k") for code in ("en", "jp")}
    by_author = {f"{code}.html": typed(lang=code, sitemap_translation_key="k") for code in ("en", "jp")}
    assert levels(project.generate(by_generator)) == {"bad-language": "notice"}
    assert levels(project.generate(by_author)) == {"bad-language": "warning"}
