import os
import signal
import subprocess
import sys

import pytest

from support.documents import url, urlset
from support.sitemaps import BASE, column


def build(project, files, *flags, status=0):
    project.write({f"site/{name}": html for name, html in files.items()})
    return project.command("build", "site", "--base-url", BASE, *flags, status=status)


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
    assert "hidden-unknown" in build(project, dict.fromkeys(kept + skipped, "<p>Text")).stderr
    assert set(project.listed()) == {f"/{file}".removesuffix("index.html") for file in kept}


def test_a_tag_that_ends_in_a_number_is_no_later_page(project):
    build(project, {"tag/python.html": "<title>python</title>", "tag/python2.html": "<title>python2</title>"})
    assert len(project.listed()) == 2


def test_dates_come_from_the_pages_and_from_git_only_on_request(project):
    files = {
        "a.html": "<meta property=article:published_time content=2024-01-01><p>A",
        "b.html": '<script type=application/ld+json>{"@type": "Article", "dateModified": "2024-02-02"}',
        "c.html": "<p>C",
    }
    project.commit("2020-01-01", {f"site/{name}": html for name, html in files.items()})
    build(project, {})
    assert column(project.listed(), "lastmod") == {"/a.html": "2024-01-01", "/b.html": "2024-02-02"}
    build(project, {}, "--lastmod", "modified,git")
    assert column(project.listed(), "lastmod")["/c.html"] == "2020-01-01T00:00:00Z"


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
    build(project, files)
    home = {"en": "/", "pt-BR": "/pt-br/", "x-default": "/"}
    about = {"en": "/about.html", "de": "/ueber.html", "x-default": "/about.html"}
    assert column(project.listed(), "links") == {"/": home, "/pt-br/": home, "/about.html": about, "/ueber.html": about}
    assert "/pt-br/about.html" not in project.listed()


@pytest.mark.parametrize(
    ("other", "listed"), [("https://example.net/a.html", ["/", "/a.html"]), ("a.html", ["/a.html"])]
)
def test_a_folder_built_for_another_base_url_is_told_from_a_moved_home_page(project, other, listed):
    build(
        project,
        {
            "index.html": "<link rel=canonical href=https://example.net/>",
            "a.html": f"<link rel=canonical href={other}>",
        },
    )
    assert list(project.listed()) == listed


def test_a_large_folder_is_read_on_several_cores_with_the_same_result(project):
    project.write({f"site/p{n}.html": f"<img src=//cdn.example.net/{n}.png>" for n in range(5000)})
    subprocess.run([sys.executable, "-m", "sitemapkit", "build", "site", "--base-url", BASE], check=True)
    images = {f"/p{n}.html": [f"https://cdn.example.net/{n}.png"] for n in range(5000)}
    assert column(project.listed(), "images") == images


def test_zensical_keeps_its_flat_file(project):
    build(project, dict.fromkeys(["a.html", "b.html"], "<meta name=generator content=zensical-0.1>"), "--max-urls", "1")
    assert project.read("site/sitemap.xml").count("<url>") == len(project.listed("sitemap-index.xml")) == 2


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
    build(project, {"a.html": "<p>A", "b.html": "<p>B"}, "--exclude", "b.html", *flags)
    assert list(project.listed()) == ["/a"]
    assert (project.folder / name).with_name("r.json").exists()


def test_bad_usage_exits_2_and_strict_warnings_1(project):
    assert "--base-url" in project.command("build", ".", status=2).stderr
    assert "2 bad" in build(project, {"a.html": "<p>A"}, "--max-urls", "0", "--formats", "xlm", status=2).stderr
    build(project, {}, "--content-selector", "div.none", "--strict", status=1)


def test_no_result_depends_on_the_locale(project):
    project.write({"site/é.html": "<h1>é"})
    project.command("build", "site", "--base-url", BASE, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert list(project.listed()) == ["/%C3%A9.html"]


@pytest.mark.parametrize("command", ["build", "merge", "check", "diff", "submit"])
def test_help_has_examples(project, command):
    assert f"sitemapkit {command} " in project.command(command, "--help").stdout.partition("Example")[2]


def started(*arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-m", "sitemapkit", *arguments], **pipes)


@pytest.mark.skipif(os.name != "posix", reason="signals")
def test_a_closed_pipe_and_ctrl_c_end_quietly(project):
    project.write({"old.xml": urlset(url("a")), "new.txt": "\n".join(f"{BASE}{n}" for n in range(20_000))})
    for end, status in ((lambda it: it.stdout.close(), 141), (lambda it: it.send_signal(signal.SIGINT), 130)):
        with started("diff", "old.xml", "new.txt") as process:
            process.stdout.readline()
            end(process)
            if not process.stdout.closed:
                process.stdout.read()
            assert (process.wait(), process.stderr.read()) == (status, b"")
