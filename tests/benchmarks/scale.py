"""Measures how time and memory grow. Not part of the tests: docs/performance.md has the results.

Usage: python tests/benchmarks/scale.py folder|languages|git|mkdocs|pelican|sphinx
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sitemapkit import Page, Site, generate
from sitemapkit.history.git import read_history

BASE = "https://example.org/"
TEXT = "A crawler reads the sitemap to learn which pages exist and when they changed. " * 7
LANGUAGES = "ar bg cs da de el en es fi fr he hi it ja ko nl pl pt ru sv"


def write(folder, files):
    for name, text in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def folder(root):
    """`sitemapkit build`, on pages of 6 kB with a menu and an image."""
    menu = "".join(f"<li><a href=/s{n}/>Section {n}</a></li>" for n in range(80))
    html = f"<html lang=en><nav><ul>{menu}</ul></nav><main><h1>{{0}}</h1><img src=//cdn.example.net/{{0}}.png>"
    for count in (10_000, 100_000):
        site = root / str(count)
        write(site, ((f"s{n // 500}/p{n}.html", html.format(n) + f"<p>{TEXT}" * 5) for n in range(count)))
        command = [sys.executable, "-m", "sitemapkit", "build", site, "--base-url", BASE]
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        (_, status, usage), seconds = timed(lambda pid=process.pid: os.wait4(pid, 0))
        assert status == 0
        print(f"{count:,} pages: {seconds:.1f} s, {usage.ru_maxrss / 1024:.0f} MiB")


def languages(root):
    """`generate`, with every page in 20 languages."""
    for count in (1000, 10_000):
        site = root / str(count)
        pages = [
            Page(f"{code}/p{n}.html", language=code, translation_key=str(n))
            for code in LANGUAGES.split()
            for n in range(count)
        ]
        write(site, ((page.file, "<p>Text") for page in pages))
        result, seconds = timed(lambda site=site, pages=pages: generate(Site(site, BASE, pages, language="en")))
        files = [file.read_bytes() for file in site.glob("sitemap-*.xml")] or [(site / "sitemap.xml").read_bytes()]
        assert sum(file.count(b"<url>") for file in files) == len(pages)
        links = sum(len(entry.alternates) for entry in result.entries)
        print(f"{count:,} × 20 pages, {links:,} links: {seconds:.1f} s", end="; ")
        print(f"{len(files)} files, the largest of {max(map(len, files)):,} bytes")


def git(root):
    """1,000 pages in a history of 50,000 commits, with and without one that only the first commit touched."""
    stream = (
        f"commit refs/heads/main\ncommitter A <a@example.org> {10**9 + n} +0000\ndata 0\n"
        f"M 644 inline {f'docs/s{n % 20}/p{n % 1000}.md' if n else 'first.md'}\ndata 6\n{n:6}\n"
        for n in range(50_000)
    )
    subprocess.run(["git", "init", "-qb", "main", root], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=root, input="".join(stream).encode(), check=True)
    recent = [root / f"docs/s{n % 20}/p{n}.md" for n in range(1000)]
    for name, files in {("the last 1,000 commits"): recent, "all commits": [*recent, root / "first.md"]}.items():
        history, seconds = timed(lambda files=files: read_history(files))
        assert len(history.changes) == len(files)
        print(f"needing {name}: {seconds:.2f} s")


# Runs a host, and adds up the time spent in our adapter: its event handlers and all that they call.
_PROBE = """
import atexit, functools, importlib, runpy, sys, time
host, *names = sys.argv[1].split()
spent = [0]
def clocked(function):
    @functools.wraps(function)
    def call(*arguments, **more):
        start = time.perf_counter()
        result = function(*arguments, **more)
        spent[0] += time.perf_counter() - start
        return result
    return call
for name in names:
    module, _, path = name.partition(":")
    *owners, attribute = path.split(".")
    owner = functools.reduce(getattr, owners, importlib.import_module(f"{host}_sitemapkit.{module}"))
    setattr(owner, attribute, clocked(getattr(owner, attribute)))
atexit.register(lambda: print(spent[0]))
sys.argv = [host, *sys.argv[2:]]
runpy.run_module(host, run_name="__main__")
"""
_HOSTS = {
    "mkdocs": (
        "plugin:read_site plugin:generate",
        ["build", "-q"],
        # Only the page: the bundled themes put every page into every page's menu.
        {
            "mkdocs.yml": (
                f"{{site_name: S, site_url: '{BASE}', plugins: [sitemapkit], theme: {{name: null, custom_dir: t}}}}"
            )
        }
        | {"t/main.html": "<main>{{ page.content }}</main>"},
        ("docs/s{1}/p{0}.md", "# P{0}\n\n{2}"),
    ),
    "pelican": (
        "plugin:_Runs.record_page plugin:_Runs.finish",
        ["content", "-q"],
        {"pelicanconf.py": (f"SITEURL = '{BASE}'; TIMEZONE = 'UTC'; PLUGINS = ['sitemapkit']")},
        ("content/p{0}.md", "Title: P{0}\nDate: 2024-01-05\n\n{2}"),
    ),
    "sphinx": (
        "extension:_finish",
        ["-q", ".", "_build"],
        {"conf.py": f"html_baseurl = '{BASE}'; extensions = ['sitemapkit']", "index.rst": "Home\n===="},
        ("s{1}/p{0}.rst", ":orphan:\n\nP{0}\n======\n\n{2}"),
    ),
}


def host(name, root):
    """Our own time in a host's build, in git, less imports."""
    handlers, arguments, files, (path, text) = _HOSTS[name]
    for count in (1000, 10_000):
        site = root / str(count)
        write(site, [*files.items(), *((path.format(n, n // 50), text.format(n, 0, TEXT)) for n in range(count))])
        for command in (
            "init -q",
            "add -A",
            ("-c user.name=A -c user.email=a@example.org -c gc.auto=0 commit -qm Site"),
        ):
            subprocess.run(["git", *command.split()], cwd=site, check=True)
        output = subprocess.check_output([sys.executable, "-c", _PROBE, (f"{name} {handlers}"), *arguments], cwd=site)
        print(f"{count:,} pages: {float(output.split()[-1]):.2f} s")


if __name__ == "__main__":
    name = sys.argv[-1]
    with tempfile.TemporaryDirectory() as scratch:
        if name in _HOSTS:
            host(name, Path(scratch))
        else:
            {"folder": folder, "languages": languages, "git": git}.get(name, lambda _: sys.exit(__doc__))(Path(scratch))
