"""The ledger and the report can name hidden pages, so they are refused wherever they would be published."""

import pytest

from sitemapkit import Site, SitemapError

PAGES = {"index.html": "<p>Home"}


@pytest.fixture(params=["ledger", "report"])
def option(request):
    return request.param


@pytest.mark.parametrize(
    "path", ["site/a.json", "site/.hidden/a.json", "theme/static/a.json", "shared/a.json", "de/a.json"]
)
def test_a_published_place_is_refused(project, option, path):
    project.write({"theme/static/a.css": "", "shared/a.css": ""})
    (project.folder / "theme/static/more").symlink_to("../../shared")
    subsite = Site(project.folder / "de", "https://example.de/", [])
    site = {"copied_folders": [project.folder / "theme/static"], "subsites": [subsite]}
    with pytest.raises(SitemapError, match=f"^{option}: .* would be published"):
        project.generate(PAGES, site, **{option: path})
    assert project.published() == {}


def test_a_link_into_the_site_is_refused(project, option):
    (project.folder / "state").symlink_to("site")
    with pytest.raises(SitemapError, match="would be published"):
        project.generate(PAGES, **{option: "state/a.json"})


@pytest.mark.parametrize("path", ["site-state/a.json", "docs/.state/a.json"])
def test_any_other_place_is_taken(project, option, path):
    site = {"copied_folders": [project.folder / "docs"], "is_copied": lambda file: ".state" not in file.parts}
    project.generate(PAGES, site, **{option: path})
    assert (project.folder / path).is_file()


def test_a_loop_of_links_in_the_site_does_no_harm(project, option):
    project.site.mkdir()
    (project.site / "again").symlink_to(".")
    (project.site / "loop").symlink_to("loop")
    project.generate(PAGES, **{option: "a.json"})
    assert list(project.listed()) == ["/"]


@pytest.mark.parametrize(("path", "cause"), [("file/r.json", "can't write there"), ("folder.json", "is a folder")])
def test_an_unwritable_report_is_found_before_anything_is_published(project, path, cause):
    project.write({"file": "", "folder.json/a": ""})
    with pytest.raises(SitemapError, match=cause):
        project.generate(PAGES, report=path)
    assert project.published() == {}


def test_without_a_base_url_there_is_no_report(project):
    project.generate(PAGES, {"base_url": None}, report="report.json")
    assert not (project.folder / "report.json").exists()
