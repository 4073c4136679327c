import json
import os
import signal
import subprocess
import sys

import pytest

from support.documents import url, urlset
from support.sitemaps import BASE, column


def test_what_is_not_the_site_is_skipped(project):
    kept = ["index.html", "search.html", "python2.html", "tag/a.html", "tag/b3.html", "docs/a.html"]
    skipped = ["index2.html", "tag/a2.html", "blog/page/2/index.html", "drafts/a.html", ".git/a.html"]
    skipped += [
        "docs/search.html",
        "docs/genindex.html",
        "docs/py-modindex.html",
        "docs/_modules/a.html",
        "docs/_static/a.html",
    ]
    project.site.mkdir()
    (project.site / "latest").symlink_to("docs")
    project.build(dict.fromkeys(kept + skipped, "<title>Title</title><p>Text"))
    assert set(project.listed()) == {f"/{file}".removesuffix("index.html") for file in kept}


def test_a_clean_site_prints_one_line(project):
    project.commit("2020-01-01", {"site/index.html": "<p>Home"})
    assert project.build({}).output == f"1 page in {BASE}sitemap.xml\n"


def test_only_the_report_says_that_hidden_pages_are_unknown(project):
    project.build({"index.html": "<p>Home"}, "--report", "report.json", "--silence", "no-git")
    report = json.loads(project.read("report.json"))
    assert [diagnostic["code"] for diagnostic in report["diagnostics"]] == ["hidden-unknown"]


@pytest.mark.parametrize(
    ("titles", "listed"),
    [
        ({"": "Blog", "page2/": "Older", "page3/": "Oldest"}, ["/"]),
        ({"blog/": "Blog", "blog/2/": "Blog - Page 2 of 2"}, ["/blog/"]),
        ({"blog/": "Blog", "blog/2/": "A post"}, ["/blog/", "/blog/2/"]),
        ({"blog/": "Blog", "blog/1/": "Blog", "blog/2/": "Blog"}, ["/blog/", "/blog/1/", "/blog/2/"]),
        ({"blog/": "Blog", "blog/2024/": "Blog"}, ["/blog/", "/blog/2024/"]),
    ],
)
def test_a_numbered_folder_is_a_later_page_only_in_a_series(project, titles, listed):
    project.build({f"{folder}index.html": f"<title>{title}</title><p>Text" for folder, title in titles.items()})
    assert list(project.listed()) == listed


def test_a_tag_that_ends_in_a_number_is_no_later_page(project):
    project.build({"tag/python.html": "<title>python</title>A", "tag/python2.html": "<title>python2</title>B"})
    assert list(project.listed()) == ["/tag/python.html", "/tag/python2.html"]


def test_dates_come_from_the_pages_and_then_from_git(project):
    files = {
        "a.html": "<meta property=article:published_time content=2024-01-01><p>A",
        "b.html": '<script type=application/ld+json>{"@type": "Article", "dateModified": "2024-02-02"}</script><p>B',
        "c.html": "<p>C",
    }
    project.commit("2020-01-01", {f"site/{name}": html for name, html in files.items()})
    project.build({})
    dates = {"/a.html": "2024-01-01", "/b.html": "2024-02-02", "/c.html": "2020-01-01T00:00:00Z"}
    assert column(project.listed(), "lastmod") == dates


def test_translations_come_from_true_links_and_language_folders(project):
    def linked(language, text, **links):
        heads = "".join(f"<link rel=alternate hreflang={code} href={href}>" for code, href in links.items())
        return f"<html lang={language}>{heads}<p>{text}"

    files = {
        "index.html": linked("en", "Home"),
        "pt-br/index.html": linked("pt", "Início"),
        "it/index.html": linked("en", "Information technology"),
        "about.html": linked("en", "About", de="/ueber.html", fr="/one-way.html", ja="/wrong.html"),
        "ueber.html": linked("de", "Über", en="/about.html"),
        "one-way.html": linked("fr", "Sens unique"),
        "wrong.html": linked("en", "Wrong", en="/about.html"),
        "pt-br/about.html": linked("pt", "About"),
    }
    project.build(files)
    home = {"en": "/", "pt-BR": "/pt-br/", "x-default": "/"}
    about = {"en": "/about.html", "de": "/ueber.html", "x-default": "/about.html"}
    assert column(project.listed(), "links") == {"/": home, "/pt-br/": home, "/about.html": about, "/ueber.html": about}
    assert "/pt-br/about.html" not in project.listed()


@pytest.mark.parametrize(
    ("other", "listed"), [("https://example.net/a.html", ["/", "/a.html"]), ("a.html", ["/a.html"])]
)
def test_a_folder_built_for_another_base_url_is_told_from_a_moved_home_page(project, other, listed):
    project.build(
        {
            "index.html": "<link rel=canonical href=https://example.net/><p>Home",
            "a.html": f"<link rel=canonical href={other}><p>A",
        },
    )
    assert list(project.listed()) == listed


def test_a_large_folder_is_read_on_several_cores_with_the_same_result(project):
    project.write({f"site/p{n}.html": f"<img src=//cdn.example.net/{n}.png>" for n in range(5000)})
    subprocess.run([sys.executable, "-m", "sitemapkit", "build", "site", "--base-url", BASE], check=True)
    images = {f"/p{n}.html": [f"https://cdn.example.net/{n}.png"] for n in range(5000)}
    assert column(project.listed(), "images") == images


def test_zensical_keeps_its_flat_file(project):
    project.build(
        dict.fromkeys(["a.html", "b.html"], "<meta name=generator content=zensical-0.1><p>A"), "--max-urls", "1"
    )
    assert project.read("site/sitemap.xml").count("<url>") == 2
    assert list(project.listed("sitemap-index.xml")) == ["/a.html", "/b.html"]


@pytest.mark.parametrize(
    ("name", "heading", "flags"),
    [
        ("sitemapkit.toml", "", []),
        ("pyproject.toml", "[tool.sitemapkit]", []),
        ("c/a.toml", "", ["--config", "c/a.toml"]),
    ],
)
def test_flags_win_over_a_configuration_file(project, name, heading, flags):
    project.write({name: f'\ufeff{heading}\r\nclean-urls = true\r\nexclude = "a.html"\r\nreport = "r.json"'})
    project.build({"a.html": "<p>A", "b.html": "<p>B"}, "--exclude", "b.html", *flags)
    assert list(project.listed()) == ["/a"]
    assert (project.folder / name).with_name("r.json").exists()


def test_bad_usage_exits_2_and_strict_warnings_1(project):
    assert "--base-url" in project.invoke("build", ".", status=2).stderr
    assert "2 bad" in project.build({"a.html": "<p>A"}, "--max-urls", "0", "--formats", "xlm", status=2).stderr
    project.build({}, "--content-selector", "div.none", "--strict", status=1)


def test_no_result_depends_on_the_locale(project):
    project.write({"site/é.html": "<h1>é"})
    project.command("build", "site", "--base-url", BASE, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert list(project.listed()) == ["/%C3%A9.html"]


@pytest.mark.parametrize("command", ["build", "merge", "check", "diff", "submit"])
def test_help_has_examples(project, command):
    assert f"sitemapkit {command} " in project.invoke(command, "--help").stdout.partition("Example")[2]


def started(*arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-m", "sitemapkit", *arguments], **pipes)


@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize(("is_interrupted", "status"), [(False, 141), (True, 130)])
def test_a_closed_pipe_and_ctrl_c_end_quietly(project, is_interrupted, status):
    project.write({"old.xml": urlset(url("a")), "new.txt": "\n".join(f"{BASE}{n}" for n in range(20_000))})
    with started("diff", "old.xml", "new.txt") as process:
        process.stdout.readline()
        if is_interrupted:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        else:
            process.stdout.close()
        assert process.wait() == status
        assert process.stderr.read() == b""
