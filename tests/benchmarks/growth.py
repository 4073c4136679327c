"""How time and memory grow. Each benchmark runs a whole process, at one size and at ten times that."""

import functools
import gzip
import json

from measuring import BASE, command, commit_history, count_in_sitemaps, python, words, write

BENCHMARKS = []

_URLSET = '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{}</urlset>'


def sizes(*counts):
    def register(measure):
        @functools.wraps(measure)
        def benchmark(root):
            for count in counts:
                folder = root / str(count)
                folder.mkdir()
                print(f"{count:,}: {measure(folder, count)}", flush=True)

        BENCHMARKS.append(benchmark)

    return register


def _page(number, body):
    menu = "".join(f"<li><a href=/s{n}/>Section {n}</a></li>" for n in range(80))
    html = f"<html lang=en><nav><ul>{menu}</ul></nav><main><h1>Page {number}</h1>{body}</main>"
    return f"site/s{number // 500}/p{number}.html", html


def _write_pages(root, count):
    write(root, (_page(n, f"<img src=//cdn.example.net/{n}.png><p>{words(n, 500)}") for n in range(count)))


@sizes(10_000, 100_000)
def folder(root, count):
    """`build`, on pages of 6 kB with a menu and an image."""
    _write_pages(root, count)
    cost = command(root, "build")
    assert count_in_sitemaps(root / "site", "url") == count
    return cost


@sizes(150, 1500)
def dates(root, count):
    """`build` finds each page's source, and ten files that it includes, by their text."""
    sources = {f"docs/p{n}.md": f"# Page {n}\n\n{words(n, 1500)}\n" for n in range(count)}
    samples = {f"samples/p{n}/{k}.py": f"# {words((n, k), 60)}\n" for n in range(count) for k in range(10)}
    others = {f"other/{n // 100}/{n}.md": words(-n - 1, 1500) for n in range(10 * count)}
    edited = [*sources, *list(samples)[::10]]
    files = sources | samples | others
    edits = ({name: f"{files[name]}\n# {words(name, 10)}\n"} for name in edited)
    commit_history(root, [files, *edits])
    for n in range(count):
        shown = [root / f"docs/p{n}.md", *sorted(root.glob(f"samples/p{n}/*"))]
        write(root, [_page(n, "".join(f"<p>{file.read_text()}" for file in shown))])
    cost = command(root, "build")
    assert count_in_sitemaps(root / "site", "lastmod") == count
    return cost


@sizes(5000, 50_000)
def history(root, count):
    """`build`, on 1,000 pages of which one has not changed since the first of many commits."""
    first = {f"docs/p{n}.md": words(n, 50) for n in range(1000)}
    commit_history(root, [first, *({f"docs/p{n % 999}.md": words(-n - 1, 50)} for n in range(count - 1))])
    write(root, (_page(n, (root / f"docs/p{n}.md").read_text()) for n in range(1000)))
    cost = command(root, "build")
    assert count_in_sitemaps(root / "site", "lastmod") == 1000
    return cost


@sizes(1000, 10_000)
def languages(root, count):
    """`build`, with every page in 20 languages."""
    codes = "ar bg cs da de el en es fi fr he hi it ja ko nl pl pt ru sv"
    for code in codes.split():
        write(root, ((f"site/{code}/p{n}.html", f"<html lang={code}><p>{words((code, n), 9)}") for n in range(count)))
    cost = command(root, "build")
    assert count_in_sitemaps(root / "site", "url") == 20 * count
    return cost


@sizes(100, 1000)
def patterns(root, count):
    """`build`, on 2,000 pages with many `exclude` patterns."""
    _write_pages(root, 2000)
    forms = ("/s0/p{}.html", "old-{}/", "*.draft-{}.html")
    exclude = [forms[n % 3].format(n) for n in range(count)]
    write(root, [("options.toml", f"exclude = {json.dumps(exclude)}")])
    return command(root, "build", "--config", "options.toml")


@sizes(1000, 10_000)
def videos(root, count):
    """`build`, on one page with many videos."""
    section = "<h2>Talk {0}</h2><p>About talk {0}.</p><iframe src=https://www.youtube.com/embed/{0:011}></iframe>"
    write(root, [_page(0, "".join(map(section.format, range(count))))])
    cost = command(root, "build")
    assert count_in_sitemaps(root / "site", "video:video") == count
    return cost


@sizes(200, 2000)
def catalog(root, count):
    """Sphinx's adapter measures documents that share a catalog without locations. This needs Sphinx."""
    texts = [[f"This page {words((n, k), 12)}." for k in range(20)] for n in range(count)]
    write(root, ((f"p{n}.rst", "\n\n".join(paragraphs)) for n, paragraphs in enumerate(texts)))
    messages = (f'msgid "{text}"\nmsgstr "{text.upper()}"\n\n' for paragraphs in texts for text in paragraphs)
    write(root, [("all.po", "".join(messages))])
    script = f"""
from pathlib import Path
from sphinx_sitemapkit.catalogs import tally_documents
documents = {{file.stem: [file] for file in Path().glob("*.rst")}}
assert len(tally_documents([Path("all.po")], documents, Path(), count_fuzzy=False)) == {count}
"""
    return python(root, "-c", script)


def _part(number, count):
    entry = f"<url><loc>{BASE}part{number}/page-{{}}/</loc><lastmod>2024-03-05</lastmod></url>"
    return _URLSET.format("".join(map(entry.format, range(count))))


@sizes(50_000, 500_000)
def merge(root, count):
    """`merge`, on ten parts."""
    write(root, ((f"site/part{n}/sitemap.xml", _part(n, count // 10)) for n in range(10)))
    cost = command(root, "merge")
    assert count_in_sitemaps(root / "site", "url") == count
    return cost


@sizes(5_050_000)
def limit(root, count):
    """`merge` refuses more entries than its limit."""
    for n in range(count // 50_000):
        (root / f"site/part{n}").mkdir(parents=True)
        (root / f"site/part{n}/sitemap.xml.gz").write_bytes(gzip.compress(_part(n, 50_000).encode(), 1))
    return command(root, "merge", status=2)


@sizes(100_000, 1_000_000)
def writer(root, count):
    """`write` streams entries, each with four translations and two images."""
    script = f"""
from datetime import date
from sitemapkit import Entry, Image, write
def entries():
    for n in range({count} // 4):
        links = {{code: f"{BASE}{{code}}/page-{{n}}/" for code in ("ar", "de", "en", "fr")}}
        images = [Image(f"{BASE}images/{{n}}-{{side}}.png") for side in "ab"]
        for loc in links.values():
            yield Entry(loc, date(2024, 3, 5), alternates=links, images=images)
assert write(entries(), "site", base_url="{BASE}").count == {count}
"""
    return python(root, "-c", script)
