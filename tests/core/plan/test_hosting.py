"""Pages are listed at the addresses where their platform serves them."""

import pytest

from support.project import codes, page, paths, problems, reasons
from support.sitemaps import BASE

PAGES = {"index.html": "<p>Home", "a.html": "<p>A", "old/index.html": "<p>Old", "old/b.html": "<p>B"}


def left_out(project, name, text):
    project.write({f"site/{name}": text})
    return reasons(project.generate(PAGES, clean_urls=False))


@pytest.mark.parametrize(
    ("rules", "redirected"),
    [
        ("/a.html /new 301", []),
        ("/a.html /new 301!", ["/a.html"]),
        ("\ufeff/a.html  /new  302!  # for now\r\n", ["/a.html"]),
        ("# /a.html /new 301!", []),
        ("/old /new 301!", ["/old/"]),
        ("/old/* /new/:splat 301!", ["/old/", "/old/b.html"]),
        ("/:folder/b.html /:folder/c.html 301!", ["/old/b.html"]),
        ("/a.html /404.html 404!", ["/a.html"]),
        ("/* /index.html 200!", []),
        ("/a.html /app 200!\n/a.html /new 301!", []),
        ("/a.html /fr/a.html 302! Language=fr", []),
        ("/a.html /a 301!", []),
        (f"https://www.example.org/* {BASE}:splat 301!", []),
        (f"{BASE}a.html https://example.net/ 301!", ["/a.html"]),
    ],
)
def test_on_netlify_only_a_forced_redirect_wins_over_a_file(project, rules, redirected):
    assert left_out(project, "_redirects", rules) == dict.fromkeys(redirected, "redirect")


@pytest.mark.parametrize(
    ("rules", "redirected"), [("/a.html /new", ["/a.html"]), ("/old/ /new 302", ["/old/"]), ("/old /new", [])]
)
def test_on_cloudflare_every_redirect_wins_and_the_slash_matters(project, monkeypatch, rules, redirected):
    monkeypatch.setenv("CF_PAGES", "1")
    assert left_out(project, "_redirects", rules) == dict.fromkeys(redirected, "redirect")


def test_on_gitlab_a_file_always_wins(project, monkeypatch):
    monkeypatch.setenv("CI_PAGES_URL", BASE)
    assert left_out(project, "_redirects", "/a.html /new 301!") == {}


@pytest.mark.parametrize(
    ("headers", "barred"),
    [
        ("/old/*\n  X-Frame-Options: DENY\n  x-robots-tag: noindex", ["/old/", "/old/b.html"]),
        ("/old/*\n  X-Robots-Tag: noindex\n/old/b.html\n  ! X-Robots-Tag", ["/old/"]),
        ("/a.html\n  X-Robots-Tag: googlebot: none", ["/a.html"]),
        ("/a.html\n  X-Robots-Tag: bingbot: noindex", []),
        ("/a.html\n  X-Robots-Tag: nofollow", []),
        ("https://:project.pages.dev/*\n  X-Robots-Tag: noindex", []),
    ],
)
def test_headers_can_mark_pages_noindex(project, headers, barred):
    assert left_out(project, "_headers", headers) == dict.fromkeys(barred, "noindex")


@pytest.mark.parametrize(
    ("options", "listed"),
    [({}, ["/", "/a", "/old/", "/old/b"]), ({"clean_urls": False}, ["/", "/a.html", "/old/", "/old/b.html"])],
)
def test_on_cloudflare_addresses_are_clean_unless_set(project, monkeypatch, options, listed):
    monkeypatch.setenv("CF_PAGES", "1")
    assert paths(project.generate(PAGES, **options)) == listed


def test_without_a_trailing_slash_only_the_root_keeps_one(project):
    assert paths(project.generate(PAGES, trailing_slash=False)) == ["/", "/a.html", "/old", "/old/b.html"]


def test_links_to_translations_lose_their_slash_too(project):
    pages = {f"{code}/index.html": page(language=code, translation_key="k") for code in ("en", "de")}
    project.generate(pages, trailing_slash=False)
    assert project.listed()["/de"] == {"links": {"de": "/de", "en": "/en", "x-default": "/en"}}


@pytest.mark.parametrize(
    ("files", "listed"), [(["a/index.htm"], ["/a/"]), (["a/index.htm", "a/index.html"], ["/a/", "/a/index.htm"])]
)
def test_index_htm_is_a_folders_index_unless_there_is_index_html(project, files, listed):
    assert paths(project.generate(dict.fromkeys(files, "<p>Text"))) == listed


def test_a_base_url_without_a_scheme_is_https(project):
    assert paths(project.generate({"a.html": "<p>A"}, {"base_url": "//example.org"})) == ["/a.html"]


@pytest.mark.parametrize(
    ("configured", "loc"),
    [(None, "/en/latest/"), (BASE, "/en/latest/"), ("https://example.net/", "https://example.net/")],
)
def test_read_the_docs_wins_where_its_address_lies_below_the_configured_one(project, monkeypatch, configured, loc):
    monkeypatch.setenv("READTHEDOCS_CANONICAL_URL", f"{BASE}en/latest/")
    assert paths(project.generate({"index.html": "<p>Home"}, {"base_url": configured})) == [loc]


def test_a_local_build_of_a_read_the_docs_project_needs_no_base_url(project):
    project.write({".readthedocs.yaml": "version: 2"})
    site = {"base_url": None, "source_folder": project.folder / "docs"}
    assert codes(project.generate(PAGES, site)) == ["development-build"]


@pytest.mark.parametrize("base", [BASE, f"{BASE}v2/"])
def test_a_version_is_served_from_its_folder(project, base):
    assert paths(project.generate({"a.html": "<p>A"}, {"base_url": base, "version": "v2"})) == ["/v2/a.html"]


def test_pages_on_a_second_host_are_left_out_with_one_warning(project):
    result = project.generate(PAGES | {"old/b.html": page(address="https://old.example.org/b.html")})
    assert reasons(result) == {"https://old.example.org/b.html": "on another host", "/old/": "on another host"}
    assert codes(result) == ["other-host"]
    assert problems(result)[0].endswith("https://old.example.org/ (2 pages)")
