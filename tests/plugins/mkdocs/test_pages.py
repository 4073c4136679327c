"""Which of MkDocs's files are pages."""

import pytest

pytest.importorskip("mkdocs_literate_nav")


@pytest.fixture
def shared_build(build):
    files = {
        "index.md": "# Home",
        "SUMMARY.md": "* [Home](index.md)\n* [Loose](loose.md)",
        "loose.md": "---\ndate: last spring\nupdated: [1, 2]\nlang: python\n---\n# Loose\n\nsitemap: false",
        "off.md": "---\nsitemap: false\nsitemap_priority: 9\n---\n# Off",
        "cafe\N{COMBINING ACUTE ACCENT}.md": "# Café",
        "demo/one.html": "<p>One",
        "demo/two.html": "<p>Two",
        "tool.html": "<p>Tool",
    }
    return build(files, ["literate-nav"], {"exclude": ["café.md", "typo/"], "include_files": ["tool.html"]})


def test_only_the_pages_are_listed(built):
    assert list(built.listed) == ["/", "/loose/", "/tool.html"]


def test_literate_navs_menu_is_a_utility(built):
    assert "utility: 1" in built.output


def test_copied_html_is_counted_with_the_option_that_lists_it(built):
    assert "copied HTML not in include_files: 2" in built.output


def test_a_pattern_that_matches_nothing_gets_a_notice(built):
    assert "exclude: `typo/` matches no page." in built.output


def test_keys_that_were_typed_for_others_give_no_warning(built):
    assert "WARNING -" not in built.output


def test_a_page_that_is_left_out_gives_no_message(built):
    assert "off.md: " not in built.output


def test_mkdocs_does_not_say_that_it_skipped_the_sitemap(built):
    assert "Template skipped" not in built.output


def test_a_menu_in_a_folders_index_leaves_that_page_listed(project, build):
    build({"README.md": "# Home\n\n* [A](a.md)", "a.md": "# A"}, [{"literate-nav": {"nav_file": "README.md"}}])
    assert list(project.listed()) == ["/", "/a/"]
