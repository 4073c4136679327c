"""Gathers the pages that are translations of one another."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from sitemapkit import languages, protocol, urls
from sitemapkit.building.build import Build, Candidate
from sitemapkit.building.inference import likely_original
from sitemapkit.building.selection import final_address
from sitemapkit.codes import Code
from sitemapkit.pages.content import differing_share


@dataclass(frozen=True, slots=True)
class Version:
    """A page in one language, in this build or not."""

    language: str
    loc: str
    named_by: Candidate


@dataclass(slots=True)
class Group:
    pages: list[Candidate] = field(default_factory=list)
    outside: list[Version] = field(default_factory=list)  # in other builds and on other sites


class _Joiner:
    """Union-find, so that joining takes time in step with the number of links."""

    def __init__(self) -> None:
        self._parents: dict[object, object] = {}

    def leader(self, item: object) -> object:
        parents = self._parents
        while (parent := parents.get(item, item)) != item:
            parents[item] = item = parents.get(parent, parent)
        return item

    def join(self, one: object, other: object) -> None:
        self._parents[self.leader(other)] = self.leader(one)


def gather(listed: list[Candidate], left_out: list[Candidate], build: Build) -> list[Group]:
    """Pages join by translation keys and by declared alternates."""
    if _has_one_language(listed):
        return []
    joiner = _Joiner()
    known = {urls.page_name(it.loc): None for it in left_out} | {urls.page_name(it.loc): it for it in listed}
    outside: list[Version] = []
    for candidate in listed:
        for key in (candidate.page.translation_key, candidate.metadata.translation_key):
            if key:
                joiner.join(("key", key), candidate)
        for version in _declared(candidate, known, build):
            if other := known.get(urls.page_name(version.loc)):
                other.metadata.language = other.metadata.language or version.language
            else:
                outside.append(version)
            if version.language != protocol.X_DEFAULT:
                joiner.join(candidate, other or version.loc)
        outside += built_elsewhere(candidate, build)
    groups: dict[object, Group] = defaultdict(Group)
    for candidate in listed:
        groups[joiner.leader(candidate)].pages.append(candidate)
    for version in outside:
        groups[joiner.leader(version.named_by)].outside.append(version)
    return [group for group in groups.values() if len(group.pages) > 1 or group.outside]


def _has_one_language(listed: list[Candidate]) -> bool:
    """Most sites do. Keys that the author typed are still checked, since they show a wish for links."""
    declares = (it.metadata.alternates or it.metadata.translation_key or it.page.elsewhere for it in listed)
    return len({it.language for it in listed}) < 2 and not any(declares)


def built_elsewhere(candidate: Candidate, build: Build) -> Iterator[Version]:
    """The page's versions that other builds list. They judge it by the same rules, so all agree."""
    for language, share in candidate.page.elsewhere.items():
        base = (build.options.languages or {}).get(language)
        if base and share >= build.options.min_translated:
            loc = final_address(base + candidate.loc.removeprefix(candidate.place.base), build)
            if build.is_crawlable(loc):
                yield Version(language, loc, candidate)


def untranslated_copies(groups: list[Group], listed: list[Candidate], build: Build) -> Iterator[Candidate]:
    """Where the generator can't say how much of a page is translated, its text is compared."""
    language = build.site.default_language or build.site.language or likely_original(listed) or ""
    for group in groups:
        # British and American pages may rightly be the same.
        doubtful = [
            page
            for page in group.pages
            if page.page.translated is None and languages.primary(page.language or "") != languages.primary(language)
        ]
        spoken = {page.language: page for page in group.pages if page.language}
        if doubtful and (code := languages.nearest(language, list(spoken))):
            shares = {page: differing_share(page.html.content, spoken[code].html.content) for page in doubtful}
            yield from (page for page, share in shares.items() if share < build.options.min_translated)


def _declared(candidate: Candidate, known: dict[str, Candidate | None], build: Build) -> Iterator[Version]:
    for code, reference in candidate.metadata.alternates.items():
        language = protocol.X_DEFAULT if languages.folded(code) == protocol.X_DEFAULT else code
        url = urls.absolute(reference, candidate.html.base)
        if url and urls.page_name(url) in known:
            if known[urls.page_name(url)] and language != protocol.X_DEFAULT:
                yield Version(language, url, candidate)
        elif not url or build.place_of(url):
            problem = f"sitemap_alternates: {reference} is neither a page of this site nor on another"
            build.report(Code.BAD_ALTERNATE, candidate, problem)
        elif build.is_crawlable(url):
            yield Version(language, url, candidate)
