"""`build` and `merge` list one of mike's versions."""

import json

import pytest

from support.documents import plain_urlset, url, urlset

LATEST = {"2.0": ["latest"], "1.0": ["old"]}
NO_LATEST = {"2.0": [], "1.0": ["stable"]}


def deployed(versions):
    files = {"versions.json": json.dumps([{"version": name, "aliases": aliases} for name, aliases in versions.items()])}
    for name, aliases in versions.items():
        for folder in (name, *aliases):
            files |= {f"{folder}/index.html": f"<p>Docs {name}", f"{folder}/sitemap.xml": urlset(url(f"{folder}/"))}
    return files


@pytest.fixture(params=["build", "merge"])
def run(request, project):
    return getattr(project, request.param)


def listed(project):
    is_merge = (project.site / "sitemap-merged.xml").exists()
    return list(project.listed("sitemap-merged.xml" if is_merge else "sitemap.xml"))


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ((), ["/2.0/"]),
        (("--version", "1.0"), ["/1.0/"]),
        (("--version", "old"), ["/1.0/"]),
        (("--version", "1.0", "--version", "latest"), ["/1.0/", "/2.0/"]),
    ],
)
def test_latest_is_listed_unless_others_are_named(project, run, flags, expected):
    run(deployed(LATEST), *flags)
    assert listed(project) == expected


def test_without_latest_the_top_page_tells_the_version(project, run):
    run(deployed(NO_LATEST) | {"index.html": "<meta http-equiv=refresh content='0;url=stable/'>"})
    assert listed(project) == ["/1.0/"]


def test_with_no_obvious_version_build_lists_all_and_says_so(project):
    assert "[all-versions]" in project.build(deployed({"2.0": [], "1.0": []})).stderr
    assert listed(project) == ["/1.0/", "/2.0/"]


def test_with_no_obvious_version_merge_asks_for_one(project):
    assert "Give --version" in project.merge(deployed(NO_LATEST), status=2).stderr


def test_an_unknown_version_is_refused(run):
    assert "one of 2.0, 1.0" in run(deployed(LATEST), "--version", "3", status=2).stderr


def test_another_tools_file_of_that_name_is_ignored(project, run):
    run(deployed({"2.0": [], "1.0": []}) | {"versions.json": '["2.0", "1.0"]'})
    assert listed(project) == ["/1.0/", "/2.0/"]


def test_an_old_version_stays_out_of_a_merge_though_its_sitemap_is_empty(project):
    project.merge(deployed(LATEST) | {"1.0/sitemap.xml": plain_urlset(), "2.0/sitemap.xml": plain_urlset()})
    assert listed(project) == ["/2.0/"]
