"""Which of a page's stated dates can be used, at a given time."""

import os
from datetime import UTC, date, datetime

import pytest

from support.project import page, typed
from support.sitemaps import column

NOW = datetime(2024, 3, 5, 12, tzinfo=UTC)


def lastmod(project, described, **options):
    project.generate({"a.html": described}, now=NOW, **options)
    return project.listed()["/a.html"].get("lastmod")


@pytest.mark.parametrize("key", ["sitemap_lastmod", "modified", "date"])
@pytest.mark.parametrize("placeholder", ["0001-01-01T00:00:00Z", "1970-01-01", "1969-12-31T19:00:00-05:00"])
def test_a_placeholder_is_no_date(project, key, placeholder):
    assert lastmod(project, typed(**{key: placeholder})) is None


def test_a_placeholder_from_the_generator_yields_to_the_authors_date(project):
    assert lastmod(project, page(modified=datetime.min, metadata={"updated": "2024-01-01"})) == "2024-01-01"


@pytest.mark.parametrize(
    ("modified", "expected"),
    [
        ("2024-03-05T12:00:00Z", "2024-03-05T12:00:00Z"),
        ("2024-03-05T12:00:01Z", "2024-01-01"),
        ("2024-03-06", "2024-03-06"),
        ("2024-03-07", "2024-01-01"),
        ("9999-12-31T23:59:59-14:00", "2024-01-01"),
    ],
)
def test_a_date_after_now_is_passed_over(project, modified, expected):
    assert lastmod(project, typed(date="2024-01-01", modified=modified)) == expected


def test_a_page_is_not_modified_before_it_appears(project):
    assert lastmod(project, typed(date="2024-02-01", modified="2024-01-01")) == "2024-02-01"


def test_a_pinned_date_may_be_earlier(project):
    assert lastmod(project, typed(date="2024-02-01", sitemap_lastmod="2024-01-01")) == "2024-01-01"


def test_the_option_gives_the_order(project):
    described = typed(date="2024-01-01", modified="2024-02-01")
    assert lastmod(project, described, lastmod=["published", "modified"]) == "2024-01-01"


def test_mtime_is_that_of_the_newest_source_that_exists(project):
    project.write({"a.md": "A", "part.md": "B"})
    os.utime("a.md", (1e9, 1e9))
    os.utime("part.md", (1.5e9, 1.5e9))
    sources = [project.folder / name for name in ("a.md", "part.md", "deleted.md")]
    assert lastmod(project, page(sources=sources), lastmod="mtime") == "2017-07-14T02:40:00Z"


def test_the_time_of_a_generators_output_is_no_date(project):
    project.generate({"a.html": "<p>A"}, lastmod="mtime")
    assert project.listed() == {"/a.html": {}}


def test_in_a_plain_folder_mtime_is_the_files_own(project):
    project.write({"site/a.html": "<p>A"})
    os.utime("site/a.html", (1e9, 1e9))
    project.build({}, "--lastmod", "mtime")
    assert column(project.listed(), "lastmod") == {"/a.html": "2001-09-09T01:46:40Z"}


@pytest.mark.parametrize(("day", "news"), [(3, []), (4, ["/a.html"])])
def test_the_age_of_news_is_taken_at_now(project, day, news):
    post = page("<h1>Head</h1>", kind="article", published=date(2024, 3, day))
    project.generate({"a.html": post}, now=NOW, news={"name": "Times"})
    assert list(project.listed("sitemap-news.xml")) == news


def test_a_bare_date_begins_in_the_sites_zone(project):
    described = typed(date="2024-02-01 03:00", modified="2024-02-01")
    assert lastmod(project, described, timezone="Asia/Tokyo") == "2024-02-01T03:00:00+09:00"
