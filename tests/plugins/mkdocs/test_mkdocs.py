import re
import socket
from urllib.request import urlopen

from support.project import eventually
from support.sitemaps import BASE, column


def test_the_example(project, host):
    project.copy_example("mkdocs")
    project.run(host, "build", "--strict", "-f", "mkdocs.yml")
    home = project.listed()["/"]
    assert set(home["links"]) == {"en", "ar", "x-default"}
    assert len(home["images"]) == 1
    assert len(home["videos"]) == 1
    project.command("check", "site")


def test_a_site_with_git_dates_includes_and_source_relative_media(project, build):
    files = {"index.md": '--8<-- "README.md"', "guide/é b.md": "---\nsitemap_images: ../a.png\n---\n# B", "a.png": "x"}
    project.commit(
        "2021-01-01",
        {"README.md": "--8<--\npart.md\n--8<--", "part.md": "Old", **{f"docs/{k}": v for k, v in files.items()}},
    )
    project.commit("2022-01-01", {"part.md": "New"})
    assert "2 pages in https://example.org/sitemap.xml" in build(markdown_extensions=["pymdownx.snippets"])
    assert project.listed() == {
        "/": {"lastmod": "2022-01-01T00:00:00Z"},
        "/guide/%C3%A9%20b/": {"lastmod": "2021-01-01T00:00:00Z", "images": ["/a.png"]},
    }
    assert project.listed("sitemap.xml.gz") == project.listed()


def test_strict_mode_fails_on_warnings_only(build):
    assert "no-git" in build({"index.md": "# Home"})
    assert "a.md: sitemap_priority" in build({"a.md": "---\nsitemap_priority: 2\n---\n"}, status=1)


def test_bad_options_stop_the_build_at_once(project, build):
    output = build({"index.md": "# Home"}, options={"exclud": "a", "gzip": 3}, flags=(), status=1)
    assert "2 bad" in output
    assert not project.site.exists()


def test_disabled_it_leaves_mkdocs_own_sitemap(project, build):
    build({"index.md": "# Home"}, options={"enabled": False})
    assert "sitemapkit" not in project.read("site/sitemap.xml")


def test_a_dirty_build_gives_the_same_bytes(project, build):
    build({"index.md": "# Home", "off.md": "---\nsitemap: no\n---\n", "a.md": "---\ndate: 2024-01-01\n---\n"})
    clean = project.published()
    build({"index.md": "# Home"}, flags=["--dirty"])
    assert project.published() == clean


def test_the_users_own_sitemap_is_not_replaced_in_silence(build):
    files = {"index.md": "# Home", "../theme/sitemap.xml": "<urlset/>"}
    assert "sitemap-replaced" in build(files, theme={"name": "mkdocs", "custom_dir": "theme"}, status=1)


def test_the_bundled_themes_give_only_the_contents_images(project, build):
    for theme in ({"name": "mkdocs"}, {"name": "readthedocs", "logo": "logo.png"}):
        build({"index.md": "![A](a.png)", "a.png": "x", "logo.png": "x"}, theme=theme)
        assert column(project.listed(), "images") == {"/": ["/a.png"]}


def test_serve_lists_no_drafts_writes_no_ledger_and_follows_edits(project, configure, host):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    configure(
        {"index.md": "# Home", "wip.md": "# W"}, options={"ledger": "l.json", "base_url": BASE}, draft_docs="wip.md"
    )

    def served():
        return urlopen(f"http://{address}/sitemap.xml").read().decode()

    with project.running(host, "serve", "-f", "mkdocs.yml", "-a", address, "--livereload"):
        eventually(lambda: served().count("<url>") == 1)
        eventually(lambda: "/new/" in served(), poke=lambda: project.write({"docs/new.md": "# New"}))
        assert re.findall("<loc>(.*?)</loc>", served()) == [f"http://{address}/", f"http://{address}/new/"]
    assert not (project.folder / "l.json").exists()


def test_a_local_strict_build_of_a_read_the_docs_project_needs_no_site_url(project, build):
    project.write({".readthedocs.yaml": "version: 2"})
    assert "[development-build]" in build({"index.md": "# Home"}, site_url=None)


def test_without_directory_urls_cloudflare_pages_gets_clean_addresses(project, build):
    build({"index.md": "# Home", "a.md": "# A"}, use_directory_urls=False, variables={"CF_PAGES": "1"})
    assert list(project.listed()) == ["/", "/a"]


def test_an_old_mkdocs_is_refused_with_the_cure(project, configure, host):
    configure({"index.md": "# Home"})
    script = f"import runpy, {host}; {host}.__version__ = '1.5.3'; runpy.run_module('{host}', None, '__main__')"
    project.write({"as_old.py": script})
    assert "needs MkDocs 1.6, and this is 1.5.3" in project.run("as_old", "build", "-f", "mkdocs.yml", status=1).output
