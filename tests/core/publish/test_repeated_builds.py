"""Builds that follow or overlap one another in one folder."""

import os
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from sitemapkit import Entry, Options, Page, Site, generate, write
from support.sitemaps import BASE


def test_a_second_generate_on_one_site_writes_the_same(project):
    project.write({"site/a.html": "<p>A"})
    site = Site(project.site, BASE, iter([Page("a.html")]))
    generate(site)
    first = project.published()
    generate(site)
    assert list(project.listed()) == ["/a.html"]
    assert project.published() == first


def test_a_build_that_is_turned_off_touches_nothing(project):
    project.generate({"a.html": "<p>A"})
    generate(Site(project.site, BASE, []), Options(enabled=False))
    assert list(project.listed()) == ["/a.html"]


def test_builds_that_race_do_not_mix_their_pages(project):
    lists = [[f"/{name}{number}" for number in range(500)] for name in "abcd"]
    start = Barrier(len(lists))

    def build(paths):
        start.wait()
        return write(map(Entry, paths), project.site, base_url=BASE, max_urls=100).count

    with ThreadPoolExecutor(len(lists)) as pool:
        assert list(pool.map(build, lists)) == [500] * 4
    assert list(project.listed()) in lists


def test_the_drafts_of_a_killed_build_are_removed(project):
    project.write({"site/.sitemapkit-drafts/0": f"{BASE}secret"})
    write([Entry("a")], project.site, base_url=BASE)
    assert sorted(os.listdir(project.site)) == ["robots.txt", "sitemap.css", "sitemap.xml"]
