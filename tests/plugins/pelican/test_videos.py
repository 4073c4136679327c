"""Several videos, completed from Pelican's flat metadata."""

import pytest

from support.sitemaps import column

BODY = """
## Morning

<video controls src="/images/one.mp4"></video>

## Evening

<video controls src="/images/two.mp4"></video>
"""
METADATA = {
    "numbered": "Sitemap_video_1_thumbnail: {static}/images/one.png\nSitemap_video_2_thumbnail: /images/two.png",
    "lines": "Sitemap_videos: content: /images/one.mp4\n    thumbnail: /images/one.png\n"
    "    content: /images/two.mp4\n    thumbnail: /images/two.png",
    "dashes": "Sitemap_videos:\n    - content: /images/one.mp4\n      thumbnail: /images/one.png\n"
    "    - content: /images/two.mp4\n      thumbnail: /images/two.png",
    "inline": "Sitemap_videos: [{content: /images/one.mp4, thumbnail: /images/one.png}, "
    "{content: /images/two.mp4, thumbnail: /images/two.png}]",
}


def video(name, title):
    return {
        "thumbnail_loc": f"/images/{name}.png",
        "title": title,
        "description": title,
        "content_loc": f"/images/{name}.mp4",
    }


@pytest.fixture
def shared_build(build):
    typed = {**METADATA, "half": "Sitemap_video_1_thumbnail: /images/one.png"}
    files = {f"{name}.md": f"Title: {name}\nDate: 2024-01-05\n{keys}\n{BODY}" for name, keys in typed.items()}
    return build(files | {f"images/{name}.{kind}": "x" for name in ("one", "two") for kind in ("mp4", "png")})


@pytest.mark.parametrize("spelling", METADATA)
def test_each_spelling_completes_both_videos(built, spelling):
    assert column(built.listed, "videos")[f"/{spelling}.html"] == [video("one", "Morning"), video("two", "Evening")]


def test_the_notice_names_the_key_that_completes_a_video(built):
    assert "until the page's metadata has sitemap_video_2_thumbnail." in built.output
