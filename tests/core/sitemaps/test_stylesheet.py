from datetime import date

import pytest

from sitemapkit import Entry, Image, Video, write


def style(tab, selector, name, pseudo=None):
    script = "([selector, name, pseudo]) => getComputedStyle(document.querySelector(selector), pseudo)[name]"
    return tab.evaluate(script, [selector, name, pseudo])


@pytest.mark.parametrize(("scheme", "background"), [("light", "rgb(255, 255, 255)"), ("dark", "rgb(13, 17, 23)")])
def test_a_browser_shows_a_tidy_list(tmp_path, server, tab, scheme, background):
    video = Video("t.jpg", "Tour", "A long description", "v.mp4")
    first = Entry("a", date(2024, 3, 5), alternates={"ar": "ar/a"}, images=[Image("a.png")], videos=[video])
    write([first, Entry("b"), Entry("c")], tmp_path, base_url=server.url, max_urls=2)
    server.folder = tmp_path
    tab.emulate_media(color_scheme=scheme)

    tab.goto(f"{server.url}sitemap.xml")
    assert style(tab, "sitemapindex", "content", "::before") == '"Sitemap index"'

    tab.goto(f"{server.url}sitemap-1.xml")
    boxes = "[...document.querySelectorAll('loc, lastmod, link, title')].map(e => e.getBoundingClientRect())"
    loc, lastmod, link, image, title, next_loc = tab.evaluate(f"{boxes}.map(box => box.toJSON())")
    assert lastmod["left"] > loc["right"]
    assert loc["top"] < link["top"] < image["top"] < title["top"] < next_loc["top"]
    assert style(tab, "link", "content", "::after") == f'"{server.url}ar/a"'
    assert (style(tab, "urlset", "backgroundColor"), style(tab, "description", "display")) == (background, "none")
