import pytest
import sphinx

from support.sitemaps import BASE, column

# As the canonical link of dirhtml and singlehtml spells it.
HOME = "/" if sphinx.version_info >= (8,) else "/index.html"


def document(title, body="", fields=""):
    return f":orphan:\n{fields}\n\n{title}\n{'=' * 40}\n\n{body}\n"


def test_the_example(project):
    project.copy_example("sphinx")
    project.run("sphinx", "-W", ".", "site")
    project.run("sphinx", "-W", ".", "site/ar", "-D", "language=ar", "-D", f"html_baseurl={BASE}ar/")
    home, arabic = project.listed()["/index.html"], project.listed(below="ar")["/ar/index.html"]
    assert set(home["links"]) == {"en", "ar", "x-default"}
    assert len(home["images"]) == 1
    assert len(home["videos"]) == 1
    assert arabic["links"] == home["links"]
    project.command("check", "site")


@pytest.mark.parametrize(
    ("builder", "locs"),
    [("html", ["/%C3%A9%20b.html", "/index.html"]), ("dirhtml", [HOME, "/%C3%A9%20b/"]), ("singlehtml", [HOME])],
)
def test_each_html_builder(project, build, builder, locs):
    build({"é b.rst": document("B")}, "html_use_opensearch = 'https://example.org'", ["-b", builder])
    assert set(project.listed()) == set(locs)


def test_singlehtml_with_another_root_document(project, build):
    build(
        {"contents.rst": document("Contents")},
        "root_doc = 'contents'; exclude_patterns = ['index.rst']",
        ["-b", "singlehtml"],
    )
    assert list(project.listed()) == ["/contents.html"]


def test_other_builders_stay_silent(project, build):
    assert "sitemap" not in build(conf="html_baseurl = ''", flags=["-b", "json"]).replace(str(project.folder), "")
    assert project.published() == {}


def test_incremental_and_parallel_builds_give_the_same_bytes(project, build):
    files = {f"p{n}.rst": document(f"P{n}") for n in range(8)} | {"_templates/x.html": "<p>Extra"}
    build(files, "templates_path = ['_templates']; html_additional_pages = {'extra': 'x.html'}")
    clean = project.published()
    for files, flags in (({}, []), ({"p1.rst": document("P1")}, []), ({}, ["-E", "-j", "2"])):
        build(files, flags=flags)
        assert project.published() == clean
    (project.folder / "src/p7.rst").unlink()
    build()
    assert set(project.listed()) == {"/index.html", "/extra.html", *(f"/p{n}.html" for n in range(7))}


def test_autodoc_modules_date_a_page_and_today_does_not(project, build):
    conf = "import sys; sys.path.append('..'); extensions += ['sphinx.ext.autodoc', 'sphinx.ext.viewcode']"
    api = document("API", ".. autofunction:: lib.f\n\n.. |now| date::", ":Date: |today|\n:modified: |now|")
    project.commit("2021-01-01", {"lib.py": 'def f():\n    """Old"""', "src/api.rst": api})
    project.commit("2022-01-01", {"lib.py": 'def f():\n    """New"""'})
    build(conf=conf)
    assert project.listed() == {"/api.html": {"lastmod": "2022-01-01T00:00:00Z"}, "/index.html": {}}


def test_metadata_keeps_its_dashes_and_finds_renamed_images(project, build):
    fields = ":Sitemap_Images: img/a--b.png, /_static/s.png\n:sitemap_lastmod: 5 March 2024"
    files = {"guide/a.rst": document("A", fields=fields), "b.rst": document("B", ".. image:: guide/img/a--b.png")}
    build({**files, "guide/img/a--b.png": "x", "_static/s.png": "x"}, "html_static_path = ['_static']")
    assert project.listed()["/guide/a.html"] == {
        "lastmod": "2024-03-05",
        "images": ["/_images/a--b.png", "/_static/s.png"],
    }


@pytest.mark.parametrize("theme", ["alabaster", "furo", "pydata_sphinx_theme", "sphinx_rtd_theme"])
def test_media_on_the_usual_themes(project, build, theme):
    body = ".. figure:: a.png\n\n.. video:: v.mp4\n   :poster: a.png\n   :caption: Tour\n\n.. youtube:: abcDEF12345"
    conf = (
        f"html_theme = {theme!r}; html_logo = 'logo.png'; "
        "extensions += ['sphinxcontrib.video', 'sphinxcontrib.youtube']"
    )
    build({"a.rst": document("Head", body), "a.png": "x", "logo.png": "x", "v.mp4": "x"}, conf)
    assert column(project.listed(), "images") == {"/a.html": ["/_images/a.png"]}
    file, player = project.listed()["/a.html"]["videos"]
    assert file["thumbnail_loc"] == "/_images/a.png"
    assert file["content_loc"] == "/_images/v.mp4"
    assert file["title"] == "Tour"
    assert player["title"] == "Head"


def test_myst_front_matter(project, build):
    front = "sitemap:\n  lastmod: '2021-05-06'\n  images: [{url: 'https://example.net/a.png', title: A}]"
    files = {"a.md": f"---\norphan: true\n{front}\n---\n# A", "off.md": "---\norphan: true\nsitemap: false\n---\n# Off"}
    build(files, "extensions += ['myst_parser']")
    image = {"loc": "https://example.net/a.png", "title": "A"}
    assert project.listed() == {"/a.html": {"lastmod": "2021-05-06", "images": [image]}, "/index.html": {}}


def test_ablog(project, build):
    files = {
        "a.rst": (
            ".. post:: Jan 05, 2023\n   :tags: t\n   :redirect: old\n\nA\n=\n\n.. update:: Feb 05, 2023\n\n   More.\n"
        ),
        "draft.rst": ".. post::\n\nDraft\n=====\n",
    }
    build(files, "extensions += ['ablog']; sitemapkit_timezone = 'Asia/Tokyo'")
    listings = ["/blog.html", "/blog/2023.html", "/blog/archive.html", "/blog/tag.html", "/blog/tag/t.html"]
    dated = {loc: {"lastmod": "2023-02-05T00:00:00+09:00"} for loc in ["/a.html", *listings]}
    assert project.listed() == {**dated, "/index.html": {}}


def test_bad_options_and_warnings_fail_the_build(project, build):
    output = build(conf="sitemapkit_exclud = ['a']", flags=["-D", "sitemapkit_max_urls=0"], status=2)
    assert "sitemapkit_exclud:" in output
    assert "sitemapkit_max_urls:" in output
    assert "a.rst: sitemap_priority" in build({"a.rst": document("A", fields=":sitemap_priority: 9")}, "", status=1)


def test_a_hook_may_be_a_function_in_conf_py(project, build):
    build({"a.rst": document("A")}, "def sitemapkit_hook(entry, page): return None if page.file == 'a.html' else entry")
    assert list(project.listed()) == ["/index.html"]


def test_a_failed_build_leaves_the_sitemap(project, build):
    build()
    before = project.published()
    project.write({"src/a.rst": document("A")})
    project.write(
        {"src/conf.py": project.read("src/conf.py") + "def setup(app): app.connect('env-updated', lambda *_: exit(3))"}
    )
    build(status=3)
    assert project.published() == before


def test_sphinx_sitemaps_settings_work_and_ours_win(project, build):
    conf = """
html_baseurl = ""; site_url = "https://example.org"; version = "2"; sitemap_url_scheme = "{version}{link}"
sitemap_filename = "theirs.xml"; sitemapkit_filename = "map.xml"
sitemap_excludes = ["old*"]; sitemap_indent = 2
"""
    build({"old.rst": document("Old"), "bold.rst": document("Bold")}, conf)
    assert list(project.listed("map.xml")) == ["/2/bold.html", "/2/index.html"]


def test_both_extensions_at_once_name_the_line_to_remove(build):
    assert '"sphinx_sitemap"' in build(conf="extensions += ['sphinx_sitemap']", status=1)


def test_sphinx_sitemaps_filename_stays_in_the_builds_folder(project, build):
    build(conf="sitemap_filename = '../theirs.xml'")
    assert list(project.listed("theirs.xml")) == ["/index.html"]
