import subprocess
import sys

import pytest

from sitemapkit import Options, SitemapError
from sitemapkit.settings.patterns import Patterns


def test_every_bad_option_is_reported_at_once(project):
    typed = {
        "exclud": ["a"],
        "max_urls": 60000,
        "rules": [{"match": "a", "priorty": 1}, {"priority": 2}],
        "timezone": "Europe/Pari",
        "hook": "none.py:f",
        "silence": "nogit",
    }
    with pytest.raises(SitemapError) as error:
        Options.read(typed, project.folder / "site.yml")
    assert str(error.value).splitlines() == [
        "site.yml: 8 bad sitemapkit options:",
        "  rules[0].priorty: there is no such option (did you mean `priority`?)",
        "  rules[1].match: this must be given",
        "  rules[1].priority: 2 is not between 0 and 1",
        "  timezone: 'Europe/Pari' is not a time zone, such as Europe/Paris (did you mean `Europe/Paris`?)",
        "  max_urls: 60000 is not between 1 and 50,000",
        f"  hook: there is no file {project.folder / 'none.py'}",
        "  silence: 'nogit' is unknown (did you mean `no-git`?)",
        "  exclud: there is no such option (did you mean `exclude`?)",
    ]


def test_options_as_people_type_them(project):
    typed = {"Max-URLs": "10,000", "GZIP": "Yes", "formats": "XML, txt", "min_translated": "0,5", "exclude": None}
    options = Options.read({**typed, "languages": {False: "https://example.no"}}, project.folder / "site.yml")
    assert options.max_urls == 10_000
    assert options.gzip is True
    assert options.formats == ("xml", "txt")
    assert options.min_translated == 0.5
    assert options.languages == {"no": "https://example.no/"}


@pytest.mark.parametrize("empty", [[], None, "", False])
def test_an_empty_lastmod_means_no_dates(empty):
    assert Options(lastmod=empty).lastmod == ()


def test_paths_start_from_the_configuration_file(project):
    project.write({"conf/hooks.py": "def adjust(entry, page): return 'called'"})
    options = Options.read({"ledger": "a.json", "hook": "hooks.py:adjust"}, project.folder / "conf/site.yml")
    assert options.ledger == project.folder / "conf/a.json"
    assert options.hook(None, None) == "called"


@pytest.mark.parametrize(
    ("pattern", "matched"),
    [
        (["/"], [""]),
        (["*"], ["", "guide/", "guide/a/", "b.html"]),
        (["guide/"], ["guide/", "guide/a/"]),
        (["*.html"], ["b.html"]),
        (["a.md"], ["guide/a/"]),
        (["guide/", "!a.md"], ["guide/"]),
    ],
)
def test_patterns_match_addresses_and_sources(pattern, matched):
    pages = {"": "index.md", "guide/": "guide/index.md", "guide/a/": "guide/a.md", "b.html": "b.md"}
    assert [address for address, source in pages.items() if Patterns(pattern).match([address], source)] == matched


def test_a_default_build_imports_no_heavy_library(project):
    project.write({"site/index.html": "<p>Home"})
    script = (
        "import sys, pathlib, sitemapkit as s\n"
        "s.generate(s.Site(pathlib.Path('site'), 'https://example.org/', [s.Page('index.html')]))\n"
        "print({'robots', 'langcodes', 'pathspec', 'lxml', 'click', 'urllib3', 'jinja2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
