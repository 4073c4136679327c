import gzip
import os
from datetime import date, timedelta

import feedparser
import pytest
from usp.tree import sitemap_tree_for_homepage

from sitemapkit import Entry, Image, News, SitemapError, Video, write
from sitemapkit.basics import protocol
from support.sitemaps import BASE, listed, parse


def entries(count, **fields):
    return (Entry(f"p{n}", date(2024, 1, 1) + timedelta(n % 99), **fields) for n in range(count))


def names(folder):
    return sorted(os.listdir(folder))


def test_past_the_count_the_sitemap_becomes_an_index_dated_by_its_children(tmp_path):
    write(entries(5), tmp_path, base_url=BASE, max_urls=2)
    assert [[field.text for field in child] for child in parse(tmp_path / "sitemap.xml")] == [
        [f"{BASE}sitemap-1.xml", "2024-01-02"],
        [f"{BASE}sitemap-2.xml", "2024-01-04"],
        [f"{BASE}sitemap-3.xml", "2024-01-05"],
    ]
    assert list(listed(tmp_path)) == [f"/p{n}" for n in range(5)]


def test_bytes_are_counted_as_written(tmp_path):
    write(entries(50, images=[Image("a.png", title="界" * 30)]), tmp_path, base_url=BASE, max_bytes=2000)
    sizes = [path.stat().st_size for path in tmp_path.glob("sitemap-*.xml")]
    assert 1500 < max(sizes) <= 2000
    assert len(listed(tmp_path)) == 50


def test_an_entry_larger_than_a_file_is_refused(tmp_path):
    with pytest.raises(SitemapError, match=r"p0.*max_bytes"):
        write(entries(1), tmp_path, base_url=BASE, max_bytes=100)


def test_past_the_limit_of_an_index_there_are_several(tmp_path, monkeypatch):
    monkeypatch.setattr(protocol, "MAX_URLS", 2)
    result = write(entries(3), tmp_path, base_url=BASE, max_urls=1)
    assert result.sitemaps == [f"{BASE}sitemap.xml", f"{BASE}sitemap-index-2.xml"]
    assert [*listed(tmp_path), *listed(tmp_path, "sitemap-index-2.xml")] == ["/p0", "/p1", "/p2"]


def test_gzip_twins_are_reproducible_and_named_by_the_index(tmp_path):
    write(entries(3), tmp_path, base_url=BASE, max_urls=2, gzip=True)
    packed = (tmp_path / "sitemap-1.xml.gz").read_bytes()
    assert gzip.decompress(packed) == (tmp_path / "sitemap-1.xml").read_bytes()
    assert packed[3:8] == bytes(5)
    assert parse(tmp_path / "sitemap.xml")[0][0].text == f"{BASE}sitemap-1.xml.gz"


def test_sections_have_their_own_files(tmp_path):
    rules = [{"match": "p[12]", "section": "API"}, {"match": "p3", "section": "blog"}]
    write(entries(4), tmp_path, base_url=BASE, rules=rules, max_urls=1, filename="map.xml", stylesheet=False)
    assert names(tmp_path) == ["map-1.xml", "map-api-1.xml", "map-api-2.xml", "map-blog.xml", "map.xml", "robots.txt"]


def test_news_past_a_thousand_is_an_index_of_its_own(tmp_path):
    result = write(entries(1001, news=News("Times", "en", date(2024, 1, 1), "T")), tmp_path, base_url=BASE)
    assert result.sitemaps == [f"{BASE}sitemap.xml", f"{BASE}sitemap-news.xml"]
    assert len(listed(tmp_path, "sitemap-news-1.xml")) == 1000
    assert len(listed(tmp_path, "sitemap-news.xml")) == 1001
    assert "news" not in (tmp_path / "sitemap.xml").read_text()


def test_text_has_the_same_addresses_and_limits(tmp_path):
    result = write(entries(3), tmp_path, base_url=BASE, formats=["txt"], max_urls=2)
    assert result.sitemaps == [f"{BASE}sitemap.txt", f"{BASE}sitemap-2.txt"]
    assert (tmp_path / "sitemap.txt").read_text() == f"{BASE}p0\n{BASE}p1\n"


def test_an_outside_parser_reads_the_feed_of_the_newest_fifty(tmp_path):
    write(entries(60, title="Q & <A>"), tmp_path, base_url=BASE, formats=["xml", "atom"])
    feed = feedparser.parse((tmp_path / "sitemap.atom").read_bytes())
    assert not feed.bozo
    assert feed.version == "atom10"
    assert feed.feed.updated == "2024-02-29T00:00:00Z"
    assert [item.link for item in feed.entries] == [f"{BASE}p{n}" for n in range(59, 9, -1)]
    assert feed.entries[0].title == "Q & <A>"


def test_an_outside_parser_finds_everything_from_robots_txt(tmp_path, server):
    media = {"images": [Image("a.png")], "videos": [Video("t.jpg", "T", "D", "v.mp4")], "alternates": {"de": "de"}}
    write(entries(5, **media), tmp_path, base_url=server.url, max_urls=2, gzip=True)
    server.folder = tmp_path
    pages = list(sitemap_tree_for_homepage(server.url, use_known_paths=False).all_pages())
    assert [(page.url, page.last_modified.day) for page in pages] == [(f"{server.url}p{n}", n + 1) for n in range(5)]
    assert pages[0].images[0].loc == f"{server.url}a.png"
    assert pages[0].alternates == [("de", f"{server.url}de")]


def test_only_our_stale_files_are_deleted(tmp_path):
    theirs = ["sitemap-9.txt", "sitemap-9.xml", "sitemap-9.xml.gz", "sitemap.css"]
    for name in theirs:
        (tmp_path / name).write_text("mine")
    write(entries(1), tmp_path, base_url=BASE, filename="shop.xml", stylesheet=False)
    write(entries(5), tmp_path, base_url=BASE, max_urls=2, gzip=True, formats=["xml", "txt", "atom"])
    write(entries(1), tmp_path, base_url=BASE)
    assert names(tmp_path) == ["robots.txt", "shop.xml", *theirs, "sitemap.xml"]
    assert {(tmp_path / name).read_text() for name in theirs} == {"mine"}
    assert (tmp_path / "robots.txt").read_text().count("Sitemap:") == 2


def test_a_copy_of_our_text_file_is_not_ours(tmp_path):
    for filename in ("sitemap.xml", "other.xml", "sitemap.xml"):
        write(entries(1), tmp_path, base_url=BASE, formats=["txt"], filename=filename)
    assert sorted(path.name for path in tmp_path.glob("*.txt")) == ["other.txt", "robots.txt", "sitemap.txt"]


def test_no_entries_no_sitemap(tmp_path):
    write(entries(1), tmp_path, base_url=BASE)
    write([], tmp_path, base_url=BASE)
    assert names(tmp_path) == []


def test_write_refuses_options_that_it_would_ignore(tmp_path):
    with pytest.raises(SitemapError, match=r"(?s)ledger: `write` takes only.*base_url: 'example\.org'"):
        write([], tmp_path, base_url="example.org", ledger="a.json")
