"""The project's version number, which a generator may put on a page. It is too short to be found by its runs."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from sitemapkit.basics.disk import as_text
from sitemapkit.history.attribution import Attribution
from sitemapkit.history.changes import Change
from sitemapkit.history.repository import Repository
from sitemapkit.history.search import is_theme
from sitemapkit.history.subjects import Subject
from sitemapkit.history.workspace import Tracked
from sitemapkit.html.content import Content

_FILES = (
    *("pyproject.toml", "setup.cfg", "setup.py", "Cargo.toml", "package.json", "conf.py", "mkdocs.yml"),
    *("__init__.py", "__about__.py", "__version__.py", "_version.py", "version.py", "VERSION", "VERSION.txt"),
)
_DEEPEST = 2  # folders, as in src/port/__init__.py
_NUMBER = r"\d{1,9}(?:\.\d{1,9})+(?:[.-]?[a-z]+\.?\d+)?"
_DECLARATION = re.compile(
    rf"""(?:\A|^[ \t"]*_*(?:version|release)_*"?(?:: str)? *[:=] *["']?)v?({_NUMBER})""", re.IGNORECASE | re.MULTILINE
)
# A number with one dot is more often a measure, or that of a chapter.
_IN_TEXT = re.compile(rf"(?:(?:\bv|\b[Vv]ersion:?\s+|\b[Rr]elease:?\s+)|(?<![\w.])(?=\d+\.\d+\.\d))({_NUMBER})")
_IN_HEADLINE = re.compile(rf"(?<=\s)({_NUMBER})")


def releases_shown(pages: Collection[Attribution], repository: Repository) -> Iterator[tuple[Subject, Change]]:
    """Yield each page that shows the project's version, with the commit that set it."""
    pages_by_number = defaultdict(list)
    for page in pages:
        if page.unexplained and page.subject.content:
            for number in _numbers_in(page.subject.content):
                pages_by_number[number].append(page)
    declared = list(_declared_versions(repository)) if pages_by_number else []
    for number, showing in pages_by_number.items():
        files = [file for file, version in declared if _is_form_of(number, version)]
        releases = list(filter(None, (_release_of(number, file) for file in files)))
        if releases and not is_theme(len(showing), len(pages)):
            first = min(releases, key=lambda change: change.when)
            # A changelog has the number before the release, or after it.
            yield from ((page.subject, first) for page in showing if not page.has_source_for(number, apart_from=files))


def _numbers_in(content: Content) -> set[str]:
    """Return what may be a version number, in a page's text or in its links to other sites."""
    targets = [link.target for link in content.links if "://" in link.target]
    return {*_IN_TEXT.findall("\n".join([content.text, *targets])), *_IN_HEADLINE.findall(content.headline or "")}


def _declared_versions(repository: Repository) -> Iterator[tuple[Tracked, str]]:
    for path, blob in repository.blobs.items():
        if path.count("/") <= _DEEPEST and posixpath.basename(path) in _FILES:
            for version in _versions_in(repository, path, blob):
                yield Tracked(repository, path), version


def _release_of(number: str, file: Tracked) -> Change | None:
    """Return the commit that gave a file this version. One that only moved the declaration here is none."""
    repository = file.repository
    for edit, old_path in repository.versions(file.path):
        earlier = _versions_in(repository, old_path, edit.before) if edit.before else []
        if not any(_is_form_of(number, version) for version in earlier):
            counts = earlier and not repository.is_ignored(edit)
            return Change(edit.commit, Tracked(repository, edit.path), is_arrival=False) if counts else None
    return None


def _versions_in(repository: Repository, path: str, blob: str) -> list[str]:
    return _DECLARATION.findall(as_text(repository.content(path, blob)))


def _is_form_of(number: str, version: str) -> bool:
    """A page may show 2.1 for 2.1.3."""
    return f"{version}.".startswith(f"{number}.")
