"""Turns each group of translations into one set of links, which all its pages share."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from sitemapkit import languages, protocol
from sitemapkit.building.build import Build, Candidate
from sitemapkit.building.groups import Group, Version
from sitemapkit.codes import Code

Links = Mapping[str, str]


def link(groups: list[Group], build: Build) -> dict[Candidate, Links]:
    linked: dict[Candidate, Links] = {}
    for group in groups:
        links = _links(group, build)
        locs = set(links.values())
        linked |= {page: links for page in group.pages if page.loc in locs}
    return linked


def settled(links: Links) -> Links:
    """A page alone gets no links."""
    return links if len({loc for code, loc in links.items() if code != protocol.X_DEFAULT}) > 1 else {}


def _links(group: Group, build: Build) -> Links:
    versions = [Version(page.language, page.loc, page) for page in group.pages if page.language]
    versions += [version for version in group.outside if version.language != protocol.X_DEFAULT]
    if len({version.loc for version in versions}) < 2:
        return {}
    links = {}
    for code, claimants in sorted(_claims(versions, build).items()):
        if len(claimants) == 1:
            links[code] = next(iter(claimants))
        else:
            first, *others = (_named(version) for _, version in sorted(claimants.items()))
            problem = f"it and {' and '.join(others[:10])} claim to be one page's `{code}` version; none is linked"
            build.report(Code.LANGUAGE_CONFLICT, first, problem)
    declared = (version.loc for version in group.outside if version.language == protocol.X_DEFAULT)
    if fallback := next(declared, None) or _x_default(links, build):
        links[protocol.X_DEFAULT] = fallback
    return settled(links)


def _claims(versions: list[Version], build: Build) -> dict[str, dict[str, Version]]:
    """The versions that claim each code, by address."""
    claims: dict[str, dict[str, Version]] = defaultdict(dict)
    # A code without its region gets only a place that is free.
    for (code, region), version in sorted(_tagged(versions, build), key=lambda pair: pair[0].dropped_region or ""):
        is_free = claims[code].keys() <= {version.loc}
        if is_free or not region:
            claims[code].setdefault(version.loc, version)
        if region:
            outcome = f"`{code}` stands for it" if is_free else f"where `{code}` is taken, it gets no links"
            build.report(Code.REGION_DROPPED, version.language, f"search engines don't read this region; {outcome}")
    return claims


def _tagged(versions: list[Version], build: Build) -> Iterator[tuple[languages.Tag, Version]]:
    for version in versions:
        try:
            yield languages.hreflang(version.language), version
        except ValueError as error:
            page = version.named_by
            is_the_pages = page.metadata.language or version.language in page.metadata.alternates
            where = "languages" if version.language in (build.options.languages or {}) else "the site's language"
            build.report(Code.BAD_LANGUAGE, page if is_the_pages else where, f"{error}, so it gets no links")


def _x_default(links: Links, build: Build) -> str | None:
    chosen = build.options.x_default
    language = chosen if isinstance(chosen, str) else build.site.default_language or build.site.language
    if chosen is False or not language:
        return None
    return links.get(languages.nearest(language, list(links)) or "")


def _named(version: Version) -> str:
    page = version.named_by
    return page.where if version.loc == page.loc else f"{version.loc} (from {page.where})"
