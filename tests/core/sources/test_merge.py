import json
from datetime import UTC, date, datetime

import pytest

from sitemapkit import Entry, Image, News, Video, write
from support.documents import dated, link, plain_urlset, url, urlset
from support.sitemaps import BASE, column


def test_everything_in_the_parts_is_kept_and_a_second_run_changes_nothing(project):
    now = datetime.now(UTC)
    video = Video("t.jpg", "T", "D", "v.mp4", tag=["a"], restriction="deny US", uploader="U", uploader_info="u")
    rich = Entry("a", date(2024, 1, 1), "daily", 0, {}, [Image("a.png", "T")], [video], News("N", "en", now, "T"))
    write([rich, Entry("b")], project.site / "blog", base_url=f"{BASE}blog/", max_urls=1, gzip=True)
    write([Entry("z")], project.site, base_url=BASE)
    parts = project.published()

    project.merge({})
    once = project.published()
    assert project.listed("sitemap-merged.xml") == {**project.listed(below="blog"), "/z": {}}
    assert project.listed("sitemap-merged-news.xml") == project.listed("sitemap-news.xml", "blog")
    announced = [line for line in project.read("site/robots.txt").splitlines() if line.startswith("Sitemap")]
    assert announced == [f"Sitemap: {BASE}sitemap-merged.xml", f"Sitemap: {BASE}sitemap-merged-news.xml"]
    project.merge({})
    assert project.published() == once
    assert {name: once[name] for name in parts} == parts
    project.invoke("check", "site")


def test_other_generators_parts_are_judged_and_linked(project):
    project.write(
        {
            "site/robots.txt": f"Sitemap: {BASE}en/sitemap.xml\nSitemap: https://example.net/s.xml\n",
            "site/index.html": "<meta http-equiv=refresh content='0;url=en/'>",
            "site/en/index.html": "<html lang=en><p>Hello",
            "site/en/a.html": "<html lang=en><p>Same",
            "site/en/unlisted.html": "<html lang=en><p>U",
            "site/en/secret.html": "<meta name=robots content=noindex>",
            "site/en/sitemap.xml": urlset(*map(url, ["en/", "en/a.html", "en/secret.html", "en/gone.html"])),
            "site/ar/index.html": "<html lang=ar><p>مرحبا",
            "site/ar/a.html": "<html lang=ar><p>Same",
            "site/ar/sitemap.txt": f"{BASE}ar/\n{BASE}ar/a.html\nhttp://localhost:8000/x",
        }
    )
    assert "part-misplaced" in project.merge({}).stderr
    links = {"links": {"ar": "/ar/", "en": "/en/", "x-default": "/en/"}}
    assert project.listed("sitemap-merged.xml") == {"/ar/": links, "/en/": links, "/en/a.html": {}}
    assert project.read("site/robots.txt").count("Sitemap:") == 2


def test_links_within_a_part_are_kept_and_extended(project):
    links = {"en": BASE, "de": f"{BASE}start", "ja": "https://example.jp/"}
    project.write({"site/index.html": "<html lang=en><p>A", "site/start.html": "<html lang=en><p>A"})
    project.write({"site/fr/index.html": "<html lang=fr><p>B", "site/fr/sitemap.xml": urlset(url("fr/"))})
    write([Entry(BASE, alternates=links), Entry("start", alternates=links)], project.site, base_url=BASE)
    project.merge({})
    expected = {"de": "/start", "en": "/", "fr": "/fr/", "ja": "https://example.jp/", "x-default": "/"}
    assert column(project.listed("sitemap-merged.xml"), "links") == dict.fromkeys(["/", "/fr/", "/start"], expected)


@pytest.mark.parametrize("spelling", ["x-default", "X-Default"])
def test_a_parts_default_link_is_no_language_in_any_letter_case(project, spelling):
    links = link(spelling, "fr/") + link("en", "en/") + link("fr", "fr/")
    project.merge({"fr/sitemap.xml": urlset(url("en/", links), url("fr/", links))})
    expected = {"en": "/en/", "fr": "/fr/", "x-default": "/fr/"}
    assert column(project.listed("sitemap-merged.xml"), "links") == {"/en/": expected, "/fr/": expected}


def test_our_own_parts_keep_the_addresses_that_their_builds_chose(project):
    project.generate({"a.html": "<link rel=canonical href=a.html><p>A"}, clean_urls=True)
    project.merge({})
    assert list(project.listed("sitemap-merged.xml")) == ["/a"]


def test_a_part_built_for_the_top_is_reported_not_listed(project):
    project.write(dict.fromkeys(["site/index.html", "site/ar/index.html", "site/ar/only.html"], "<p>Text"))
    project.write({"site/sitemap.xml": urlset(url("")), "site/ar/sitemap.xml": urlset(url(""), url("only.html"))})
    assert "2 addresses left out" in project.merge({}, "--strict", status=1).stderr
    assert list(project.listed("sitemap-merged.xml")) == ["/"]


def test_samples_and_search_pages_stay_out_and_robots_rules_stay_in(project):
    project.write(dict.fromkeys(["site/index.html", "site/search.html", "site/genindex.html"], "<p>Text"))
    project.write({"site/sitemap.xml": urlset(url(""), url("search.html")), "site/_downloads/a.xml": urlset(url("x"))})
    project.write({"site/robots.txt": f"User-agent: *\rSitemap: {BASE}sitemap.xml\rDisallow: /p/\r"})
    project.merge({})
    assert list(project.listed("sitemap-merged.xml")) == ["/"]
    assert project.read("site/robots.txt").startswith("User-agent: *\rDisallow: /p/\r")


def test_a_page_behind_a_link_out_of_the_folder_is_not_read(project):
    project.write(
        {"outside.html": "<p>Out", "site/index.html": "<p>Home", "site/sitemap.xml": urlset(url(""), url("a"))}
    )
    (project.site / "a.html").symlink_to("../outside.html")
    project.merge({})
    assert list(project.listed("sitemap-merged.xml")) == ["/"]


def test_with_nothing_to_list_the_last_merge_stays(project):
    project.write({"site/index.html": "<p>Home", "site/sitemap.xml": urlset(url(""))})
    project.merge({})
    project.write({"site/index.html": "<meta http-equiv=refresh content='0;url=a'>"})
    assert "left out: redirect" in project.merge({}, status=2).stderr
    assert list(project.listed("sitemap-merged.xml")) == ["/"]


def test_shares_of_one_site_from_different_machines(project):
    for share in "ab":
        entries = [Entry(f"{share}1"), Entry(f"{share}2"), Entry("both", date(2024, 1, ord(share) - 96))]
        write(entries, project.site / f"share-{share}", base_url=BASE, max_urls=2)
    project.merge({}, "--max-urls", "2")
    assert project.listed("sitemap-merged.xml") == {
        "/a1": {},
        "/a2": {},
        "/b1": {},
        "/b2": {},
        "/both": {"lastmod": "2024-01-02"},
    }


def test_a_broken_part_stops_the_merge(project):
    project.write({"site/a/sitemap.xml": urlset(url("a/")), "site/b/sitemap.xml": urlset(url("b/r&d"))})
    assert "sitemap.xml, line 3" in project.merge({}, status=2).stderr
    assert project.published() == {}


@pytest.mark.parametrize(
    "useless", [plain_urlset(), plain_urlset("None", "/a/"), urlset()], ids=["empty", "relative", "every namespace"]
)
def test_the_pages_of_a_part_whose_sitemap_gives_no_address_are_read(project, useless):
    pages = dict.fromkeys(
        ["index.html", "unlisted.html", "docs/index.html", "docs/a/b/index.html", "docs/404.html"], "<p>Text"
    )
    inner = {
        "docs/api/sitemap.xml": urlset(url("docs/api/")),
        "docs/api/index.html": "<p>A",
        "docs/api/x/off.html": "<p>B",
    }
    project.merge(pages | inner | {"sitemap.xml": urlset(url("")), "docs/sitemap.xml": useless})
    assert list(project.listed("sitemap-merged.xml")) == ["/", "/docs/", "/docs/a/b/", "/docs/api/"]


def test_split_text_is_read_whole(project):
    write(map(Entry, "abc"), project.site / "blog", base_url=f"{BASE}blog/", formats="txt", max_urls=1)
    project.merge({})
    assert list(project.listed("sitemap-merged.xml")) == ["/blog/a", "/blog/b", "/blog/c"]


def test_a_page_that_no_part_lists_stays_out(project):
    project.merge(
        {
            "index.html": "<p>Home",
            "a/off.html": "<p>Off",
            "a/on.html": "<p>On",
            "a/sitemap.xml": urlset(url("a/on.html")),
        }
    )
    assert list(project.listed("sitemap-merged.xml")) == ["/a/on.html"]


def test_a_page_that_a_part_no_longer_lists_leaves_the_next_merge(project):
    project.merge({"a/sitemap.xml": urlset(url("a/1"), url("a/2"))})
    project.merge({"a/sitemap.xml": urlset(url("a/1"))})
    assert list(project.listed("sitemap-merged.xml")) == ["/a/1"]


def test_a_parts_placeholder_date_is_no_date(project):
    project.merge({"sitemap.xml": dated(a="0001-01-01T00:00:00Z", b="1970-01-01", c="2024-01-01")})
    assert column(project.listed("sitemap-merged.xml"), "lastmod") == {"/c": "2024-01-01"}


def test_exclude_applies_to_the_parts_pages(project):
    project.merge({"sitemap.xml": dated(a="", b="")}, "--exclude", "b")
    assert list(project.listed("sitemap-merged.xml")) == ["/a"]


def test_a_listed_page_is_judged_once(project):
    project.merge({"index.html": "<p>Home", "sitemap.xml": urlset(url(""))}, "--report", "report.json")
    assert [page["loc"] for page in json.loads(project.read("report.json"))["pages"]] == [BASE]


def test_a_page_that_a_part_lists_but_lacks_is_counted_as_not_built(project):
    done = project.merge({"index.html": "<p>Home", "sitemap.xml": urlset(url(""), url("gone.html"))})
    assert done.stderr.endswith("1 left out (not built: 1)\n")


def test_our_own_parts_are_compared_for_copies_which_their_builds_could_not_see(project):
    for code, text in (("en", "Hello"), ("fr", "Bonjour")):
        project.write(
            {
                f"site/{code}/index.html": f"<html lang={code}><p>{text}",
                f"site/{code}/a.html": f"<html lang={code}><p>Same",
            }
        )
        write([Entry("./"), Entry("a.html")], project.site / code, base_url=f"{BASE}{code}/")
    project.merge({}, "--x-default", "en")
    assert list(project.listed("sitemap-merged.xml")) == ["/en/", "/en/a.html", "/fr/"]
