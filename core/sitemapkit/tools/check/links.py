"""Checks hreflang links across all the files."""

from collections import defaultdict
from collections.abc import Mapping

from sitemapkit.basics import languages, protocol
from sitemapkit.html.content import differing_share
from sitemapkit.html.document import Document
from sitemapkit.sitemaps.source import Source
from sitemapkit.tools.check import codes
from sitemapkit.tools.check.fields import Problems
from sitemapkit.tools.check.files import File, Listed
from sitemapkit.tools.check.findings import Findings


class LinkCheck:
    def __init__(self, files: list[File], documents: Mapping[str, Document], source: Source, scope: str) -> None:
        self._files, self._documents, self._source, self._scope = files, documents, source, scope
        self._targets: dict[str, set[str]] = defaultdict(set)
        self._own_languages: set[str] = set()
        self._unverified: set[str] = set()
        for entry in (entry for file in files for entry in file.entries):
            self._targets[entry.loc].update(entry.alternates.values())
            self._own_languages.update(code for code, url in entry.alternates.items() if url == entry.loc)
        self._own_languages.discard(protocol.X_DEFAULT)

    def run(self, findings: Findings) -> None:
        for file in self._files:
            for entry in (entry for entry in file.entries if entry.alternates):
                for fault, cause in self._problems(entry, file):
                    findings.add(fault, entry.spot, cause)
        if self._unverified:
            codes = ", ".join(sorted(self._unverified))
            findings.remarks.append(f"Links to {codes} lead to other builds or sites; their return was not checked.")

    def _problems(self, entry: Listed, file: File) -> Problems:
        if entry.loc not in entry.alternates.values():
            yield codes.HREFLANG_NO_SELF, f"{entry.loc} is not among its own versions"
        for url, code in {url: code for code, url in reversed(list(entry.alternates.items()))}.items():
            if url == entry.loc:
                continue
            if url in self._targets:
                if entry.loc not in self._targets[url] and not self._head_links(url, entry.loc):
                    yield (codes.HREFLANG_ONE_WAY, f"{entry.loc} names {url} as {code}, which does not name it back")
            # We link to a language with no entries here only when another build lists it.
            elif not url.startswith(self._scope) or (file.is_ours and code not in self._own_languages):
                self._unverified.add(code)
            elif self._source.lacks(url):
                yield codes.DEAD_ADDRESS, f"{url}, the {code} version of {entry.loc}, does not exist"
            else:
                yield codes.HREFLANG_ONE_WAY, f"{entry.loc} names {url} as {code}, which is not listed"
        if not file.is_ours:
            yield from self._copies(entry)

    def _head_links(self, page: str, target: str) -> bool:
        return page in self._documents and target in self._documents[page].alternates.values()

    def _copies(self, entry: Listed) -> Problems:
        """Each copy is reported once, against the shortest address that has its text."""
        links = (link for link in entry.alternates.items() if link[0] != protocol.X_DEFAULT)
        versions = sorted(links, key=lambda link: (len(link[1]), link[1]))
        own = next((n for n, (_, url) in enumerate(versions) if url == entry.loc), 0)
        for code, url in versions[:own]:
            mine, theirs = self._documents.get(entry.loc), self._documents.get(url)
            is_foreign = languages.primary(code) != languages.primary(versions[own][0])
            if mine and theirs and is_foreign and differing_share(mine.content, theirs.content) == 0:
                yield (
                    codes.HREFLANG_UNTRANSLATED,
                    f"{entry.loc} ({versions[own][0]}) has the same text as {url} ({code})",
                )
                return
