import json
from datetime import UTC, datetime

import pytest

from support.project import codes, page, typed
from support.sitemaps import column

YOUTUBE = {
    "thumbnail_loc": "https://img.youtube.com/vi/abcDEF12345/hqdefault.jpg",
    "player_loc": "https://www.youtube.com/embed/abcDEF12345",
}
VIMEO = "<h1>Head<a class=headerlink>¶</a></h1><iframe src='//player.vimeo.com/video/1?badge=0'></iframe>"


@pytest.fixture(autouse=True)
def _files(project):
    project.write(dict.fromkeys(["site/a.png", "site/b.png", "site/v.mp4", "site/v.webm", "site/no/c.png"], "x"))


def videos(project, described):
    result = project.generate({"a.html": described})
    return project.listed()["/a.html"].get("videos"), codes(result)


def test_images_are_built_crawlable_and_listed_once(project):
    project.write({"site/robots.txt": "User-agent: *\nDisallow: /no/"})
    html = "<img src=b.png><img src=gone.png data-src=a.png><img src='b.png#dark'><img src=no/c.png><img src=gone.png>"
    project.generate(
        {
            "a.html": typed(
                html, sitemap_images=[{"url": "a.png", "caption": "A", "licence": "https://example.net/by"}]
            ),
            "barred.html": typed(f"<meta name=robots content=noimageindex>{html}", sitemap_images="a.png"),
            "index.html": page(html, kind="listing"),
        }
    )
    declared = {"loc": "/a.png", "caption": "A", "license": "https://example.net/by"}
    assert column(project.listed(), "images") == {"/a.html": ["/b.png", declared]}


def test_finding_can_be_turned_off_while_declaring_works(project):
    result = project.generate(
        {"a.html": typed(f"<img src=b.png>{VIMEO}", sitemap_images="a.png, gone.png")}, images=False, videos=False
    )
    assert project.listed()["/a.html"] == {"images": ["/a.png"]}
    assert codes(result) == ["media-missing"]


@pytest.mark.parametrize(("pages", "showing", "kept"), [(10, 6, 0), (10, 5, 5), (9, 9, 9)])
def test_what_most_pages_show_is_the_themes(project, pages, showing, kept):
    project.generate({f"p{n}.html": "<img src=a.png>" if n < showing else "<p>Text" for n in range(pages)})
    assert len(column(project.listed(), "images")) == kept


def test_translations_and_listings_do_not_make_an_image_the_themes(project):
    languages = ["en", "de", "fr", "ar", "ja", "ko", "it", "nl", "pl", "sv"]
    pages = {f"{code}.html": page("<img src=a.png>", language=code, translation_key="k") for code in languages}
    project.generate(pages | {f"tag{n}.html": page("<img src=a.png>", kind="listing") for n in range(20)})
    assert len(column(project.listed(), "images")) == 10


@pytest.mark.parametrize(
    ("html", "metadata", "title", "description"),
    [
        ("<h1>Head</h1>{}", {}, "Head", "Head"),
        ("<h1>Head</h1>{}", {"description": "Page"}, "Head", "Page"),
        ("<meta name=description content=Meta><title>Tab</title>{}", {}, "Tab", "Meta"),
        ("<figure>{}<figcaption>Cap</figcaption></figure>", {"description": "Page"}, "Cap", "Cap"),
    ],
)
def test_a_videos_words_come_from_the_nearest_source(project, html, metadata, title, description):
    player = (
        "<iframe src='https://www.youtube-nocookie.com/embed/abcDEF12345?start=3'"
        " title='YouTube video player'></iframe>"
    )
    expected = [{**YOUTUBE, "title": title, "description": description}]
    assert videos(project, typed(html.format(player * 2), **metadata)) == (expected, [])


def test_element_json_ld_and_metadata_make_one_video(project):
    described = {"@graph": [{"@type": "VideoObject", "contentUrl": "v.mp4", "name": "LD", "duration": "PT1M"}]}
    html = (
        "<video poster=a.png><source src=v.webm><source src=v.mp4></video>"
        f"<script type=application/ld+json>{json.dumps(described)}</script>"
        "<script type=application/ld+json>{ broken</script>"
    )
    expected = {
        "thumbnail_loc": "/a.png",
        "title": "LD",
        "description": "LD",
        "content_loc": "/v.mp4",
        "duration": "60",
    }
    assert videos(project, typed(html, sitemap_video_live="no")) == ([{**expected, "live": "no"}], [])


def test_metadata_completes_the_video_that_it_names(project):
    declared = [{"player": "https://vimeo.com/1", "thumbnail": "a.png"}, "https://youtu.be/abcDEF12345"]
    found, diagnostics = videos(project, typed(VIMEO, sitemap_videos=declared))
    assert [video["player_loc"] for video in found] == ["https://player.vimeo.com/video/1", YOUTUBE["player_loc"]]
    assert diagnostics == []


@pytest.mark.parametrize(
    ("described", "code", "hint"),
    [
        (VIMEO, "embed-incomplete", "sitemap_video_thumbnail"),
        ("<h1>H</h1><video src=v.mp4 poster=gone.png>", "embed-incomplete", "sitemap_video_thumbnail"),
        ("<h1>H</h1><video src=gone.mp4 poster=a.png>", "media-not-built", "gone.mp4"),
        (typed(VIMEO, sitemap_video_duration=5), "video-incomplete", "sitemap_video_thumbnail"),
        (typed(sitemap_video_thumbnail="a.png"), "video-incomplete", "sitemap_video_content"),
        (typed(sitemap_video_content="gone.mp4"), "media-missing", "gone.mp4"),
    ],
)
def test_an_incomplete_video_is_reported_not_written(project, described, code, hint):
    result = project.generate({"a.html": described})
    assert codes(result) == [code]
    assert project.listed()["/a.html"] == {}
    assert hint in str(result.diagnostics[0])


def test_news_is_the_last_48_hours_of_chosen_pages(project, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", str(int(datetime(2024, 3, 5, tzinfo=UTC).timestamp())))

    def article(date, html="<h1>Head</h1>", kind="article", **more):
        return page(html, kind=kind, metadata={"date": date, **more})

    result = project.generate(
        {
            "edge.html": article("2024-03-03 00:00"),
            "zh.html": article("2024-03-04", lang="zh-Hant"),
            "chosen.html": article("2024-03-04", kind="page", sitemap_news=True),
            "old.html": article("2024-03-02 23:59", modified="2024-03-04"),
            "later.html": article("2024-03-06 12:00"),
            "page.html": article("2024-03-04", kind="page"),
            "ad.html": article("2024-03-04", sitemap_news="no"),
            "barred.html": article("2024-03-04", "<meta name=googlebot-news content=noindex><h1>H</h1>"),
            "nameless.html": article("2024-03-04", lang="fr"),
        },
        news={"name": {"en": "Times (subscription)", "zh": "時報"}},
    )
    news = column(project.listed("sitemap-news.xml"), "news")
    assert list(news) == ["/chosen.html", "/edge.html", "/zh.html"]
    assert codes(result) == ["news-incomplete"]
    assert news["/edge.html"] == {
        "name": "Times",
        "language": "en",
        "publication_date": "2024-03-03T00:00:00Z",
        "title": "Head",
    }
    assert news["/zh.html"]["name"] == "時報"
    assert news["/zh.html"]["language"] == "zh-tw"
