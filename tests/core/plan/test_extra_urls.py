"""`extra_urls` lists pages that something else serves."""

import pytest

from sitemapkit import SitemapError
from support.project import paths, reasons, typed
from support.sitemaps import BASE

HOME = {"index.html": "<p>Home"}


def test_each_is_an_address_or_has_a_date(project):
    project.generate(HOME, extra_urls=["shop/", f"{BASE}café", {"url": "/status", "lastmod": "2024-03-05"}])
    assert project.listed() == {"/": {}, "/caf%C3%A9": {}, "/shop/": {}, "/status": {"lastmod": "2024-03-05"}}


def test_a_query_makes_another_page(project):
    assert paths(project.generate(HOME, extra_urls=["?page=1", "?page=2"])) == ["/", "/?page=1", "/?page=2"]


def test_a_page_that_is_built_or_named_twice_is_listed_once(project):
    assert paths(project.generate(HOME, extra_urls=["index.html", "shop/", "shop/"])) == ["/", "/shop/"]


def test_a_page_that_is_left_out_is_not_restored(project):
    assert paths(project.generate(HOME | {"a.html": typed(sitemap=False)}, extra_urls=["a"])) == ["/"]


def test_exclude_and_robots_txt_apply(project):
    project.write({"site/robots.txt": "User-agent: *\nDisallow: /cart"})
    result = project.generate(HOME, extra_urls=["cart", "shop/"], exclude="shop/")
    assert reasons(result) == {"/cart": "blocked by robots.txt", "/shop/": "excluded by pattern"}


@pytest.mark.parametrize("address", ["https://example.net/docs/a", "/shop/", "../docs2/"])
def test_an_address_outside_the_sitemaps_scope_is_refused(project, address):
    with pytest.raises(SitemapError, match=r"^extra_urls: .* Give only addresses below it"):
        project.generate(HOME, base_url=f"{BASE}docs/", extra_urls=[address])


def test_a_preview_passes_over_the_real_sites_addresses(project):
    site = {"base_url": "http://127.0.0.1:8000/", "preview": True}
    assert paths(project.generate(HOME, site, extra_urls=[f"{BASE}shop/"])) == ["http://127.0.0.1:8000/"]


def test_check_and_merge_expect_no_file(project):
    project.generate(HOME, extra_urls=["shop/"])
    project.invoke("check", "site")
    project.merge({})
    assert list(project.listed("sitemap-merged.xml")) == ["/", "/shop/"]
    project.invoke("check", "site")
