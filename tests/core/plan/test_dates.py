import os
from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from support.project import codes, page, typed
from support.sitemaps import column

TODAY_SOMEWHERE = datetime.now(timezone(timedelta(hours=14))).date()


@pytest.mark.parametrize(
    ("metadata", "options", "lastmod"),
    [
        ({}, {}, "2020-01-01T00:00:00Z"),
        ({"date": "2021-01-01"}, {}, "2021-01-01"),
        ({"date": "2021-01-01", "modified": "2022-01-01 10:00"}, {}, "2022-01-01T10:00:00Z"),
        ({"updated": "2022-01-01 10:00"}, {"timezone": "america/new york"}, "2022-01-01T10:00:00-05:00"),
        ({"lastmod": "2022-01-01", "sitemap_lastmod": "2019-01-01"}, {}, "2019-01-01"),
        ({"sitemap_lastmod": "2999-01-01", "modified": "2999-01-01", "date": "2021-01-01"}, {}, "2021-01-01"),
        ({"date": TODAY_SOMEWHERE}, {}, TODAY_SOMEWHERE.isoformat()),
        ({"date": "2021-01-01"}, {"lastmod": ["git", "published"]}, "2020-01-01T00:00:00Z"),
        ({}, {"lastmod": "mtime"}, "2001-09-09T01:46:40Z"),
        ({"date": "2021-01-01"}, {"lastmod": []}, None),
    ],
)
def test_the_first_source_with_an_answer_wins(project, metadata, options, lastmod):
    project.commit("2020-01-01", {"a.md": "A"})
    os.utime("a.md", (1e9, 1e9))
    project.generate({"a.html": page(sources=[project.folder / "a.md"], metadata=metadata)}, **options)
    assert project.listed()["/a.html"].get("lastmod") == lastmod


def test_a_listing_takes_its_newest_members_date(project):
    project.generate(
        {
            "index.html": page(kind="listing", members=["a.html", "b.html", "c.html"]),
            "a.html": page(published=datetime(2022, 1, 1, 12, tzinfo=UTC)),
            "b.html": typed(date="2023-01-01", sitemap=False),
            "c.html": page(kind="article", published=date(2999, 1, 1), modified=date(2024, 1, 1)),
        }
    )
    assert column(project.listed(), "lastmod") == {"/": "2023-01-01", "/a.html": "2022-01-01T12:00:00Z"}


def test_notices_say_why_dates_are_missing_or_alike(project):
    def notices():
        return codes(project.generate({f"p{n}.html": page(sources=[project.folder / f"{n}.md"]) for n in range(20)}))

    assert notices() == ["no-git"]
    project.commit("2020-01-01", {f"{n}.md": str(n) for n in range(20)})
    project.commit("2021-01-01", {f"{n}.md": f"{n}." for n in range(5)})
    assert notices() == []
    project.commit("2022-01-01", {f"{n}.md": f"{n}!" for n in range(6)})
    assert notices() == ["bulk-commit"]
