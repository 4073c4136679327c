"""Dates by text, on a site built with Material."""

import pytest

pytest.importorskip("material")

CONFIG = """
site_name: Site
site_url: https://example.org/
theme: {name: material, font: false, custom_dir: theme}
plugins: [tags, {blog: {post_url_format: "{slug}", archive: false}}, {gen-files: {scripts: [gen.py]}}, sitemapkit]
markdown_extensions:
  - attr_list
  - pymdownx.snippets: {base_path: [!relative $config_dir]}
"""
FERRY = "The ferry leaves the northern pier at nine and reaches the island well before noon on most days."
STORMS = "Winter storms close the route for a week or two, and then supplies come over by helicopter instead."
SEALS = "Grey seals rest on the outer rocks at low tide, so please keep your distance and your dog on a lead."
HERO = '{% extends "main.html" %}{% block hero %}<h2>Sail with us across the narrow sound today</h2>{% endblock %}'
SCRIPT = """
from mkdocs_gen_files import open as generated
for name in ("made.md", "copied.md"):
    print(open(f"data/{name}.txt").read(), file=generated(name, "w"))
print("Generated.", file=generated("extended.md", "a"))
"""
FILES = {
    "mkdocs.yml": CONFIG,
    "gen.py": SCRIPT,
    "data/made.md.txt": STORMS,
    "data/copied.md.txt": SEALS,
    "docs/extended.md": "# Extended\n\nWritten.\n",
    "parts.md": f"<!-- --8<-- [start:ferry] -->\n{FERRY}\n<!-- --8<-- [end:ferry] -->\n\nTickets cost twelve crowns.",
    "theme/home.html": HERO,
    "theme/blog-post.html": '{% extends "main.html" %}{% block hero %}Every post is by a sailor{% endblock %}',
    "docs/index.md": "---\ntemplate: home.html\n---\n# Home",
    "docs/restyled.md": "# Restyled\n\nSome *plain* words.",
    "docs/section.md": '# Section\n\n--8<-- "parts.md:ferry"',
    "docs/whole.md": '# Whole\n\n--8<-- "parts.md"',
    "docs/tags.md": "# Tags\n\n<!-- material/tags -->",
    "docs/boats.md": "---\ntags: [Sea]\n---\n# Boats\n\nRowing is slow.",
    "docs/buses.md": "---\ntags: [Land]\n---\n# Buses\n\nThey are red.",
    "docs/blog/index.md": "# Blog",
    "docs/blog/posts/a.md": "---\ndate: 2015-01-01\nslug: kept\n---\n# Kept\n\nNothing happened.",
    "docs/blog/posts/b.md": "---\ndate: 2016-01-01\nslug: edited\ncategories: [News]\n---\n# Edited\n\n"
    "We painted the whole boat last week.\n\n<!-- more -->\n\nNow she is green.",
}
EDITS = [
    ("2021", "docs/boats.md", "# Boats", "# Ships"),
    ("2022", "docs/buses.md", "red", "blue"),
    ("2022", "docs/restyled.md", "*plain*", "**plain**{ .loud }"),
    ("2022", "parts.md", "twelve", "fifteen"),
    ("2023", "data/made.md.txt", "helicopter", "plane"),
    ("2023", "docs/blog/posts/b.md", "green", "white"),
    ("2024", "docs/extended.md", "Written", "Typed"),
    ("2024", "theme/home.html", "narrow", "wide"),
    ("2025", "theme/blog-post.html", "sailor", "captain"),
]


@pytest.fixture
def shared_build(project, host):
    project.commit("2020-01-01", FILES)
    for year, name, old, new in EDITS:
        project.commit(f"{year}-01-01", {name: project.read(name).replace(old, new)})
    project.commit("2025-06-01", {"docs/copied.md": f"{SEALS}\n"})
    return project.run(host, "build", "--strict").output


def test_new_markup_leaves_a_pages_date(built):
    assert built.days["/restyled/"] == "2020-01-01"


def test_a_snippet_below_a_relative_base_path_dates_its_page(built):
    assert built.days["/whole/"] == "2022-01-01"


def test_lines_outside_an_included_section_do_not(built):
    assert built.days["/section/"] == "2020-01-01"


def test_a_generated_page_is_dated_by_the_file_that_holds_its_text(built):
    assert built.days["/made/"] == "2023-01-01"


def test_a_committed_copy_of_a_generated_source_does_not_date_its_page(built):
    assert built.days["/copied/"] == "2020-01-01"


def test_a_source_that_a_plugin_extends_does(built):
    assert built.days["/extended/"] == "2024-01-01"


def test_a_pages_own_template_dates_it(built):
    assert built.days["/"] == "2024-01-01"


def test_the_tags_index_follows_the_titles_that_it_shows(built):
    assert built.days["/tags/"] == "2021-01-01"


def test_an_imported_post_keeps_its_stated_date_when_the_blogs_template_changes(built):
    assert built.days["/blog/kept/"] == "2015-01-01"


def test_a_rewritten_post_takes_its_edit(built):
    assert built.days["/blog/edited/"] == "2023-01-01"


def test_a_category_does_not_follow_an_edit_below_the_excerpt(built):
    assert built.days["/blog/category/news/"] == "2016-01-01"
