"""Several videos, completed from reST's fields."""

import pytest

from support.sitemaps import column

BODY = """
Harbour
=======

Morning
-------

.. raw:: html

   <video controls src="_static/one.mp4"></video>

Evening
-------

.. raw:: html

   <video controls src="_static/two.mp4"></video>
"""
FIELDS = {
    "numbered": ":sitemap_video_1_thumbnail: _static/one.png\n:sitemap_video_2_thumbnail: _static/two.png",
    "lines": """:sitemap_videos:
   content: _static/one.mp4
   thumbnail: _static/one.png
   content: _static/two.mp4
   thumbnail: _static/two.png""",
    "bullets": """:sitemap_videos:
   - content: _static/one.mp4
     thumbnail: _static/one.png
   - content: _static/two.mp4
     thumbnail: _static/two.png""",
    "commas": """:sitemap_videos:
   - content: _static/one.mp4, thumbnail: _static/one.png
   - content: _static/two.mp4, thumbnail: _static/two.png""",
}


@pytest.fixture
def shared_build(build):
    typed = {**FIELDS, "half": ":sitemap_video_1_thumbnail: _static/one.png"}
    files = {f"{name}.rst": f":orphan:\n{fields}\n{BODY}" for name, fields in typed.items()}
    files |= {f"_static/{name}.{kind}": "x" for name in ("one", "two") for kind in ("mp4", "png")}
    return build(files, "html_static_path = ['_static']")


@pytest.mark.parametrize("spelling", FIELDS)
def test_each_spelling_completes_both_videos(built, spelling):
    videos = column(built.listed, "videos")[f"/{spelling}.html"]
    assert [(video["title"], video["content_loc"], video["thumbnail_loc"]) for video in videos] == [
        ("Morning", "/_static/one.mp4", "/_static/one.png"),
        ("Evening", "/_static/two.mp4", "/_static/two.png"),
    ]


def test_the_notice_names_the_key_that_completes_a_video(built):
    assert "until the page's metadata has sitemap_video_2_thumbnail." in built.output
