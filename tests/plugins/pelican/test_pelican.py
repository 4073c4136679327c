import pytest

from support.project import eventually
from support.sitemaps import column

SUBSITES = 'PLUGINS += ["i18n_subsites"]; I18N_SUBSITES = {"ar": {}}\n'


def article(slug, more="", body="Text"):
    return f"Title: {slug}\nSlug: {slug}\nDate: 2024-01-05\n{more}\n\n{body}"


def test_the_example(project):
    project.copy_example("pelican")
    project.run("pelican", "--fatal", "warnings", "-o", "site")
    post = project.listed()["/harbour.html"]
    assert set(post["links"]) == {"en", "ar", "x-default"}
    assert len(post["images"]) == 1
    assert len(post["videos"]) == 1
    project.command("check", "site")


def test_every_kind_of_page_is_at_its_public_address(project, build):
    settings = """
DEFAULT_PAGINATION = 1; TAG_URL = "tag/{slug}"; DIRECT_TEMPLATES += ["tags"]; TAGS_URL = "tags"
YEAR_ARCHIVE_SAVE_AS = "{date:%Y}.html"; YEAR_ARCHIVE_URL = "{date:%Y}"; RELATIVE_URLS = True
TEMPLATE_PAGES = {"t.j2": "t/index.html", "h.j2": "humans.txt"}
"""
    files = {
        "a.md": article("a", "Tags: x, y"),
        "b.md": article("r&d"),
        "t.j2": "<p>T",
        "h.j2": "People",
        "draft.md": article("draft", "Status: draft"),
        "hidden.md": article("hidden", "Status: hidden"),
        "future.md": "Title: Future\nDate: 2999-01-01\n\nText",
        "pages/y.md": "Title: Y\nSave_as: tag/y.html\nSitemap_priority: 0,8\n\nText",
    }
    assert "left out" in build(files, settings)
    assert list(project.listed()) == [
        "/",
        "/2024",
        "/a.html",
        "/r&d.html",
        "/t/",
        "/tag/x",
        "/tag/y.html",
        "/tags",
    ]
    assert column(project.listed(), "priority") == {"/tag/y.html": "0.8"}


def test_a_home_page_hidden_from_the_menu_is_listed(project, build):
    build({"pages/home.md": "Title: Home\nStatus: hidden\nSave_as: index.html\nURL:\n\nText"}, 'INDEX_SAVE_AS = ""')
    assert list(project.listed()) == ["/"]


@pytest.mark.parametrize("default", ['"fs"', "(2020, 1, 1)", '"2020-01-01"'])
def test_default_dates_are_not_dates(project, build, default):
    project.commit("2021-01-01", {"content/a.rst": "A\n#\n\n.. include:: part.txt\n", "content/part.txt": "Old"})
    project.commit("2022-01-01", {"content/part.txt": "New"})
    for _ in ("cold cache", "warm cache"):
        build({"b.md": article("b")}, f"DEFAULT_DATE = {default}; CACHE_CONTENT = LOAD_CONTENT_CACHE = True")
        days = {loc: lastmod[:10] for loc, lastmod in column(project.listed(), "lastmod").items()}
        assert days == {"/": "2024-01-05", "/a.html": "2022-01-01", "/b.html": "2024-01-05"}


def test_dates_that_pelican_could_only_guess_are_dropped(project, build):
    files = {"a.md": article("a", "Modified: March 2024"), "b.rst": "B\n#\n\n:date: 05/03/2024\n\nText"}
    output = build({**files, "c.md": article("c", "Modified: 1 Feb 2024")})
    assert "b.rst: date: '05/03/2024' is ambiguous" in output
    assert "(and 1 more case;" in output
    days = {loc: lastmod[:10] for loc, lastmod in column(project.listed(), "lastmod").items()}
    assert days == {"/": "2024-02-01", "/a.html": "2024-01-05", "/c.html": "2024-02-01"}


def test_static_links_resolve_in_metadata_and_in_a_tags_first_attribute(project, build):
    body = '<video poster="{static}/images/a.png" src="{static}/images/v.mp4"></video>'
    files = {"blog/a.md": article("a", "Sitemap_images: {static}../images/a.png\nSummary: *R* & D", body)}
    build({**files, "images/a.png": "x", "images/v.mp4": "x"}, 'THEME = "notmyidea"')
    video = {"thumbnail_loc": "/images/a.png", "title": "a", "description": "R & D", "content_loc": "/images/v.mp4"}
    assert column(project.listed(), "videos") == {"/a.html": [video]}
    assert column(project.listed(), "images") == {"/a.html": ["/images/a.png"]}


def test_errors_and_fatal_warnings_end_without_a_traceback(project, build):
    assert "did you mean `exclude`" in build({"a.md": article("a")}, "SITEMAPKIT = {'exclud': 1}", status=1)
    output = build({"a.md": article("a", "Sitemap_priority: 9"), "b.md": article("b", "Sitemap: maybe")}, status=1)
    assert "a.md: sitemap_priority" in output
    assert "b.md: sitemap" in output


def test_paths_start_from_the_settings_file(project, configure):
    configure({"a.md": article("a")}, "SITEMAPKIT = {'ledger': 'l.json'}", "blog")
    project.run("pelican", "-s", "blog/pelicanconf.py")
    assert (project.folder / "blog/l.json").exists()


@pytest.mark.parametrize("policy", ["hide", "keep", "remove"])
def test_subsites_under_each_policy(project, build, policy):
    files = {
        "a.md": article("a", "Lang: en\nTags: t"),
        "a-ar.md": article("a", "Lang: ar\nTags: t", "نص"),
        "en.md": article("en", "Lang: en"),
        "ar.md": article("ar", "Lang: ar"),
        "bare.md": article("bare"),
        "de.md": article("de", "Lang: de"),
    }
    build(files, f"{SUBSITES}I18N_UNTRANSLATED_ARTICLES = {policy!r}")
    links = column(project.listed(), "links")
    assert set(project.listed()) - set(links) == {"/en.html", "/ar/ar.html", "/bare.html", "/de-de.html"}
    assert {loc: link["ar"] for loc, link in links.items() if link["en"] == loc} == {
        path: f"/ar{path}" for path in ("/", "/a.html", "/tag/t.html")
    }


def test_a_subsite_on_its_own_host(project, build):
    own = 'I18N_SUBSITES["ar"] = {"SITEURL": "https://ar.example.org", "OUTPUT_PATH": "site/../ar"}'
    build({"a.md": article("a", "Lang: en"), "a-ar.md": article("a", "Lang: ar", "نص")}, SUBSITES + own)
    assert project.listed(below="../ar")["https://ar.example.org/a.html"] == project.listed()["/a.html"]
    assert "https://ar.example.org/sitemap.xml" in project.read("ar/robots.txt")


def test_pelican_sitemaps_settings_work_and_ours_win(project, build):
    settings = """
SITEMAP = {"exclude": ["^/tag/"], "priorities": {"articles": 1, "indexes": 0.3}}
SITEMAPKIT = {"exclude": "d.md", "rules": [{"match": "/", "priority": 0.9}]}
"""
    files = {
        "a.md": article("a", "Tags: t"),
        "b.md": article("b", "Priority: 0.2"),
        "c.md": article("c", "Private: True"),
    }
    build({**files, "d.md": article("d")}, settings)
    assert list(project.listed()) == ["/", "/a.html", "/b.html"]
    assert column(project.listed(), "priority") == {
        "/": "0.9",
        "/a.html": "1.0",
        "/b.html": "0.2",
    }


def test_both_plugins_at_once_name_the_line_to_remove(build):
    assert '"sitemap" in PLUGINS' in build({"a.md": article("a")}, 'PLUGINS += ["sitemap"]', status=1)


def test_autoreload_survives_a_failed_build_and_forgets_deleted_pages(project, configure):
    hook = "SITEMAPKIT = {'hook': lambda entry, page: entry if 'bad' not in entry.loc else open('failed', 'w')}"
    configure({"a.md": article("a")}, SUBSITES + hook)
    with project.running("pelican", "--autoreload"):
        eventually(lambda: "/a.html" in project.listed())
        eventually((project.folder / "failed").exists, poke=lambda: project.write({"content/a.md": article("bad")}))
        eventually(lambda: "/b.html" in project.listed(), poke=lambda: project.write({"content/a.md": article("b")}))
    assert list(project.listed()) == ["/", "/ar/", "/b.html"]


def test_pages_on_a_second_host_get_one_warning_and_are_not_listed(project, build):
    settings = 'ARTICLE_URL = "https://blog.example.net/{slug}.html"; ARTICLE_SAVE_AS = "blog/{slug}.html"'
    output = build({"a.md": article("a"), "b.md": article("b")}, settings, status=1)
    assert list(project.listed()) == ["/"]
    assert output.count("https://blog.example.net/ (2 pages)") == 1


@pytest.mark.parametrize("plugins", ['["sitemapkit", "resizer"]', '["resizer", "sitemapkit"]'])
def test_a_picture_that_another_plugin_makes_last_is_listed_whatever_the_order(project, build, plugins):
    resizer = (
        "import pathlib, pelican\n"
        "def make(run): pathlib.Path(run.output_path, 'made.png').write_text('x')\n"
        "def register(): pelican.signals.finalized.connect(make)"
    )
    project.write({"plugins/resizer.py": resizer})
    build({"a.md": article("a", body="![A](/made.png)")}, f'PLUGIN_PATHS = ["plugins"]; PLUGINS = {plugins}')
    assert column(project.listed(), "images") == {"/a.html": ["/made.png"]}


@pytest.mark.parametrize(
    "options", [{"ledger": "content/images/l.json"}, {"ledger": "theme/static/l.json"}, {"report": "content/r.html"}]
)
def test_a_record_of_hidden_pages_that_would_be_published_is_refused_before_the_build(project, build, options):
    project.write({"theme/static/a.css": ""})
    assert "would be published" in build({"a.md": article("a")}, f"THEME = 'theme'; SITEMAPKIT = {options}", status=1)
    assert not project.site.exists()


def test_a_ledger_may_lie_among_the_articles(project, build):
    build({"a.md": article("a")}, "SITEMAPKIT = {'ledger': 'content/l.json'}")
    assert (project.folder / "content/l.json").is_file()
