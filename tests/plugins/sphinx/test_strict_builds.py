"""Turning the extension on breaks no build that passes with -W."""

import pytest

CONF = """
import pathlib
suppress_warnings = ["sitemapkit.bad-metadata", "sitemapkit.no-git"]
html_extra_path = ["extra"]
sitemapkit_exclude = ["typo/"]
def setup(app):
    app.connect("build-finished", lambda *_: pathlib.Path(app.srcdir, "generated.rst").unlink())
"""
FILES = {
    "wrong.rst": ":orphan:\n:sitemap_priority: 9\n\nWrong\n=====\n",
    "loose.rst": ":orphan:\n:date: last spring\n:updated: $Date$\n:lang: python\n\nLoose\n=====\n",
    "generated.rst": ":orphan:\n:modified: 2024-01-01\n\nGenerated\n=========\n",
    "sg_execution_times.rst": ":orphan:\n\nComputation times\n=================\n",
    "extra/demo.html": "<p>Demo",
}


@pytest.fixture
def shared_build(build):
    return build(FILES, CONF)


def test_only_the_pages_are_listed(built):
    assert list(built.listed) == ["/generated.html", "/index.html", "/loose.html", "/wrong.html"]


@pytest.mark.parametrize("code", ["bad-metadata", "no-git"])
def test_suppress_warnings_hides_a_warning_or_a_notice_by_its_code(built, code):
    assert code not in built.output


def test_suppress_warnings_leaves_other_codes(built):
    assert "[exclude-unmatched]" in built.output


def test_a_source_that_another_extension_has_deleted_keeps_its_metadata(built):
    assert built.days == {"/generated.html": "2024-01-01"}


def test_copied_html_is_counted(built):
    assert "copied HTML not in include_files: 1" in built.output
