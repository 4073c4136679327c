"""What sitemapkit adds to a generator's build. Each needs its generator installed."""

import shutil
import statistics

from measuring import BASE, commit_history, count_in_sitemaps, python, words, write

PAGES = 1000
PAIRS = 5


def mkdocs(root):
    theme = "{name: material, font: false, features: [navigation.prune]}"
    common = f"site_name: Site\nsite_url: {BASE}\ntheme: {theme}\n"
    settings = (f"{common}plugins: [search]", f"{common}plugins: [search, sitemapkit: {{exclude: [tmp/]}}]")
    pages = {f"docs/s{n // 50}/p{n}.md": f"# Page {n}\n\n{_sections(n, '## Part {}')}" for n in range(PAGES)}
    _compare(root, pages, "mkdocs.yml", settings, ["mkdocs", "build"])


def pelican(root):
    common = f"SITEURL = '{BASE}'\nTIMEZONE = 'UTC'\n"
    settings = (f"{common}PLUGINS = []", f"{common}PLUGINS = ['sitemapkit']\nSITEMAPKIT = {{'exclude': ['tmp/']}}")
    header = "Title: Page {}\nDate: 2024-01-05\n\n"
    pages = {f"content/p{n}.md": header.format(n) + _sections(n, "## Part {}") for n in range(PAGES)}
    _compare(root, pages, "pelicanconf.py", settings, ["pelican", "content", "-o", "site"])


def sphinx(root):
    common = f"html_baseurl = '{BASE}'\n"
    settings = (common, f"{common}extensions = ['sitemapkit']\nsitemapkit_exclude = ['tmp/']")
    header, heading = ":orphan:\n\nPage {}\n=========\n\n", "Part {}\n------"
    pages = {f"s{n // 50}/p{n}.rst": header.format(n) + _sections(n, heading) for n in range(PAGES)}
    _compare(root, pages | {"index.rst": "Home\n====\n"}, "conf.py", settings, ["sphinx", ".", "site"])


def _sections(page, heading):
    return "".join(f"{heading.format(n)}\n\n*Note.* {words((page, n), 100)}.\n\n" for n in range(5))


def _compare(root, pages, settings_file, settings, build):
    """Build without the plugin and with it, in turn. A fifth of the pages have an edit, and a tenth new markup."""
    edited = {name: f"{pages[name]}One more sentence.\n" for name in list(pages)[::5]}
    restyled = {name: pages[name].replace("*Note.*", "**Note.**") for name in list(pages)[1::10]}
    commit_history(root, [pages, *({name: text} for name, text in edited.items()), restyled])

    def seconds(text):
        write(root, [(settings_file, text)])
        shutil.rmtree(root / "site", ignore_errors=True)
        return python(root, "-m", *build).seconds

    pairs = [[seconds(text) for text in settings] for _ in range(PAIRS)]
    assert count_in_sitemaps(root / "site", "lastmod") >= PAGES
    ratio = statistics.median(with_plugin / without for without, with_plugin in pairs)
    print(f"{ratio:.2f} times a build of {statistics.median(without for without, _ in pairs):.1f} s")


BENCHMARKS = (mkdocs, pelican, sphinx)
