import json
from datetime import UTC, datetime

import pytest

from sitemapkit.tools.check.check import check
from support.documents import index, link, url, urlset
from support.project import page, typed
from support.sitemaps import BASE

NOW = datetime.now(UTC).isoformat(timespec="seconds")
VIDEO = (
    f"<video:video><video:thumbnail_loc>{BASE}t.jpg</video:thumbnail_loc><video:title>T</video:title>"
    "<video:description>D</video:description>{}</video:video>"
)
CONTENT = f"<video:content_loc>{BASE}v.mp4</video:content_loc>"
IMAGE = f"<image:image><image:loc>{BASE}a.png</image:loc></image:image>"
NEWS = (
    "<news:news><news:publication><news:name>N</news:name><news:language>{}</news:language></news:publication>"
    "<news:publication_date>{}</news:publication_date><news:title>T</news:title></news:news>"
)
PAIR = link("en", "a") + link("de", "b")


def faults(target, base=None):
    return sorted(map(str, check(str(target), base, 100, iter).counts))


@pytest.mark.parametrize(
    ("sitemap", "fault"),
    [
        (urlset(url("r&d")), "malformed"),
        (urlset(url("a")).encode("utf-16"), "not-utf8"),
        (" " + urlset(url("a")), "leading-space"),
        (urlset(url("a")).replace("http://www.sitemaps", "https://www.sitemaps"), "wrong-namespace"),
        ("\n".join(f"{BASE}{n}" for n in range(50_001)), "too-large"),
        (urlset(), "empty"),
        ("", "empty"),
        (index(f"{BASE}gone.xml"), "sitemap-missing"),
        (index(f"{BASE}inner.xml"), "nested-index"),
        (urlset(url("a", "<lastMod>2024-01-01</lastMod>")), "unknown-element"),
        (urlset("<url/>"), "missing-element"),
        (urlset(url("a", VIDEO.format(""))), "missing-element"),
        (urlset(url("a", link("en", "a").replace("href=", "ref="))), "missing-element"),
        (urlset(url("a", IMAGE * 1001)), "repeated-element"),
        (urlset(url("a", f"{IMAGE}<priority>1</priority>")), "wrong-order"),
        *((urlset(url(path)), "bad-address") for path in ("é", "a b", "a[1]", "100%", "a#b", "a" * 2048)),
        (urlset("<url><loc>/a</loc></url>"), "bad-address"),
        *(
            (urlset(url("a", f"<lastmod>{text}</lastmod>")), "bad-date")
            for text in ("2024", "2024-02-30", "2024-01-01T10:00Z", "2024-01-01T10:00:00", "2024-01-01+02:00")
        ),
        (urlset(url("a", "<changefreq>Daily</changefreq>")), "bad-value"),
        (urlset(url("a", VIDEO.format(f"{CONTENT}<video:duration>0</video:duration>"))), "bad-value"),
        (urlset(url("a", NEWS.format("en-US", NOW))), "bad-value"),
        (urlset(url("a", "<lastmod>2999-01-01</lastmod>")), "future-date"),
        (urlset(*(url(path, f"<lastmod>{NOW[:10]}</lastmod>") for path in "abc")), "build-dates"),
        (urlset(url("a"), url("b"), url("http://example.org/c")), "out-of-scope"),
        (urlset(url("a"), url("a")), "listed-twice"),
        *((urlset(url("a", link(code, "a"))), "bad-hreflang") for code in ("pt_BR", "en-UK", "es-419", "jp", "fil")),
        (urlset(url("a", link("de", "b")), url("b", PAIR)), "hreflang-no-self"),
        (urlset(url("a", PAIR), url("b")), "hreflang-one-way"),
        (urlset(url("a", PAIR)), "hreflang-one-way"),
        (urlset(url("v.mp4", VIDEO.format(CONTENT))), "bad-video"),
        (urlset(url("a", NEWS.format("en", "2024-01-01"))), "old-news"),
        (urlset(url("404.html")), "error-page"),
        (urlset(url("a", NEWS.format("zh", NOW))), "bad-value"),
        (urlset(url("a", NEWS.format("en", NOW).replace(">N<", ">N (paid)<"))), "disregarded"),
        (urlset(url("a", "<lastmod>2024-01-01T10:00:00+14:59</lastmod>")), "bad-date"),
        (urlset(url("https://example.org?a[]=1")), "bad-address"),
        (urlset(url("a", VIDEO.format(CONTENT.replace(f"{BASE}v.mp4", "https://youtu.be/abcDEF12345")))), "bad-video"),
        (urlset(url("a", IMAGE.replace("png", "tiff"))), "image-format"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_each_rule_on_a_file(project, sitemap, fault):
    project.write({"map.xml": sitemap, "inner.xml": index(f"{BASE}leaf.xml"), "leaf.xml": urlset(url("a"))})
    assert faults("map.xml") == [fault]


@pytest.mark.parametrize(
    ("files", "more", "fault"),
    [
        ({}, "", "dead-address"),
        ({"a.html": "<p>A"}, IMAGE, "dead-address"),
        ({"a.html": "<meta name=robots content=noindex>"}, "", "noindex"),
        ({"a.html": "<meta http-equiv=refresh content='0;url=/'>"}, "", "redirect"),
        ({"a.html": "<link rel=canonical href=/b>"}, "", "canonical-conflict"),
        ({"a.html": "<link rel=canonical href=/a.html>"}, "", "canonical-spelling"),
        ({"a.html": "<p>A", "robots.txt": "User-agent: *\nDisallow: /a"}, "", "blocked"),
        ({"a.html": "<p>A", "robots.txt": "Sitemap: /sitemap.xml"}, "", "bad-robots"),
    ],
)
def test_each_rule_with_pages_at_hand(project, files, more, fault):
    project.write({"index.html": "<p>Home", "sitemap.xml": urlset(url(""), url("a", more)), **files})
    assert faults(".") == faults("sitemap.xml", BASE) == [fault]


def test_a_copy_presented_as_a_translation(project):
    sitemap = urlset(url("a", PAIR), url("b", link("de", "b") + link("en", "a")))
    project.write({"a.html": "<p>Same", "b.html": "<p>Same", "sitemap.xml": sitemap})
    assert faults(".") == ["hreflang-untranslated"]


def test_a_folder_added_to_every_address_does_not_pass_for_the_base_url(project):
    home = f"<link rel=canonical href={BASE}index.html>"
    project.write({"index.html": home, "sitemap.xml": urlset(url("en/index.html"))})
    assert faults(".") == ["dead-address"]


@pytest.mark.parametrize("below", ["", "docs/"])
@pytest.mark.parametrize(
    "options", [{}, {"max_urls": 1, "gzip": True, "formats": "xml txt atom"}, {"filename": "map.xml"}]
)
def test_it_passes_what_we_write(project, server, below, options):
    project.write({"site/a.png": "x", "site/v.mp4": "x"})
    html = "<h1>H</h1><p>Same<img src=a.png><video src=v.mp4 poster=a.png></video>"
    pages = {
        "index.html": page(html, kind="article", translation_key="k", metadata={"date": NOW}),
        "é &.html": page(html, language="pt_BR", translation_key="k", metadata={"date": NOW}),
        "a.html": typed(sitemap_alternates={"ja": "https://example.jp/"}, sitemap_section="s"),
    }
    project.generate(pages, base_url=BASE + below, news={"name": "N"}, **options)
    server.folder = project.site
    assert faults("site") == faults("site", BASE + below) == []
    assert faults(server.url + options.get("filename", ""), BASE + below) == []


def test_from_a_url_the_servers_answers_count(server):
    paths = ("moved", "hidden", "bing", "gone")
    server.routes = {
        "/sitemap.xml": (200, urlset(*(url(server.url + path) for path in paths))),
        "/moved": (301, "", {"Location": "/new"}),
        "/hidden": (200, "<p>H", {"X-Robots-Tag": "bingbot: nofollow, googlebot: noindex"}),
        "/bing": (200, "<p>B", {"X-Robots-Tag": "bingbot: noindex"}),
    }
    counts = check(server.url, None, 100, iter).counts
    assert {str(fault): count for fault, count in counts.items()} == {"redirect": 1, "noindex": 1, "dead-address": 1}


def test_many_alike_take_a_few_lines_and_json_has_them_all(project):
    project.write({"map.xml": urlset(*(url(f"p{n}", "<priority>2</priority>") for n in range(1000)))})
    lines = project.command("check", "map.xml", status=1).stdout.splitlines()
    assert lines[:2] == ["bad-value: 1,000 warnings", "  map.xml:3: priority '2' is not a number from 0 to 1"]
    assert len(lines) < 12
    found = json.loads(project.command("check", "map.xml", "--format", "json", status=1).stdout)["findings"]
    assert (len(found), found[-1]["line"], set(found[0])) == (
        1000,
        1002,
        {"code", "level", "file", "line", "cause", "fix"},
    )
