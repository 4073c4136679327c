"""`check` compares each listed address with what is served there."""

import json
from datetime import UTC, datetime

import pytest

from sitemapkit import Entry, Image, News, write
from support.documents import url, urlset
from support.sitemaps import BASE


def findings(project, target="site", status=1):
    done = project.invoke("check", target, "--base-url", BASE, "--format", "json", status=status)
    return [(found["code"], found["level"], found["cause"]) for found in json.loads(done.stdout)["findings"]]


def robots(rules, crawler="robots"):
    return f"<meta name={crawler} content='{rules}'><p>Text"


@pytest.mark.parametrize(
    ("html", "code", "cause"),
    [
        (robots("noindex"), "noindex", "is marked noindex"),
        (robots("unavailable_after: 2020-01-01"), "noindex", "is past its unavailable_after date"),
        ("<script>location = '/new/'</script>", "redirect", f"leads to {BASE}new/"),
        (f"<link rel=canonical href=/other/>{robots('noindex')}", "noindex", "is marked noindex"),
    ],
)
def test_a_page_that_cannot_be_indexed_gets_one_finding(project, html, code, cause):
    project.write({"site/index.html": html, "site/sitemap.xml": urlset(url(""))})
    assert findings(project) == [(code, "warning", f"{BASE} {cause}")]


@pytest.mark.parametrize(
    ("html", "fields", "cause"),
    [
        (
            robots("noimageindex"),
            {"images": [Image("https://example.net/a.png")]},
            "lists images, but is marked noimageindex",
        ),
        (
            robots("noindex", "googlebot-news"),
            {"news": News("Times", "en", datetime.now(UTC), "Head")},
            "is listed as news, but is marked noindex for Google News",
        ),
    ],
)
def test_a_bar_on_images_or_news_matters_only_where_they_are_listed(project, html, fields, cause):
    project.write({"site/a.html": html, "site/b.html": html})
    write([Entry("a.html", **fields), Entry("b.html")], project.site, base_url=BASE)
    assert findings(project) == [("noindex", "warning", f"{BASE}a.html {cause}")]


@pytest.mark.parametrize(
    ("formats", "level", "cause"),
    [
        ("xml", "warning", "does not exist"),
        ("xml txt", "warning", "does not exist"),
        ("txt", "notice", "has no file in the folder"),
    ],
)
def test_only_our_text_sitemap_leaves_it_open_whether_a_page_needs_a_file(project, formats, level, cause):
    project.write({"site/index.html": "<p>Home"})
    write([Entry(BASE), Entry("gone")], project.site, base_url=BASE, formats=formats)
    assert findings(project, status=int(level == "warning")) == [("dead-address", level, f"{BASE}gone {cause}")]


def test_a_busy_answer_says_nothing_and_the_next_page_is_still_read(project, server):
    server.routes = {
        "/sitemap.xml": (200, urlset(url("a"), url("b"), url("c"))),
        "/a": (429, "", {"Retry-After": 0}),
        "/b": (410, ""),
        "/c": (302, "", {"Location": "/d"}),
    }
    assert findings(project, server.url) == [
        ("dead-address", "warning", f"{BASE}b answers 410"),
        ("redirect", "warning", f"{BASE}c leads to {server.url}d"),
    ]


def test_on_a_server_a_page_that_is_served_elsewhere_must_exist(project, server):
    project.generate({"index.html": "<p>Home"}, extra_urls=["shop/"])
    server.folder = project.site
    assert findings(project, server.url) == [("dead-address", "warning", f"{BASE}shop/ does not exist")]


def test_only_the_media_that_are_uploaded_separately_need_no_file(project):
    project.write({"site/a.png": "x"})
    project.generate({"index.html": "<img src=a.png><img src=photos/b.png>"}, uploaded_media="photos/")
    (project.site / "a.png").unlink()
    assert findings(project) == [("dead-address", "warning", f"{BASE}a.png does not exist")]


@pytest.mark.parametrize(
    ("rules", "code", "cause"),
    [
        ({"site/_redirects": "/a.html /new/ 301!"}, "redirect", f"leads to {BASE}new/"),
        ({"site/_headers": "/*\n  X-Robots-Tag: noindex"}, "noindex", "is marked noindex"),
    ],
)
def test_the_platforms_rules_in_a_folder_count(project, rules, code, cause):
    project.write({"site/a.html": "<p>Text", "site/sitemap.xml": urlset(url("a.html")), **rules})
    assert findings(project) == [(code, "warning", f"{BASE}a.html {cause}")]
