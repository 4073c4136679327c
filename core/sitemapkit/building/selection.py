"""Which pages are left out, and why."""

import re
from pathlib import Path

from sitemapkit import protocol, read_the_docs, urls
from sitemapkit.building.build import Build, Candidate, Reasons
from sitemapkit.building.canonical import judge_canonicals
from sitemapkit.codes import Code
from sitemapkit.formats.robots import Robots
from sitemapkit.model.page import Reason
from sitemapkit.moments import is_future, zoned

_OWNERSHIP_PROOF = re.compile(r"google[0-9a-f]{16}|yandex_[0-9a-f]{16}|baidu_verify_[\w-]+")


def select(candidates: list[Candidate], build: Build) -> Reasons:
    """Returns the reason for each page left out, and gives every other its final address."""
    reasons = {it: reason for it in candidates if (reason := _reason_in_page(it, build))}
    verdicts = judge_canonicals([it for it in candidates if it not in reasons and it.page.trust_canonical], build)
    reasons |= dict.fromkeys(verdicts.elsewhere, Reason.CANONICAL)
    for candidate in candidates:
        candidate.loc = final_address(verdicts.respelled.get(candidate, candidate.loc), build)
    remaining = [it for it in candidates if it not in reasons]
    build.robots = _read_robots([it.loc for it in remaining], build)
    taken: set[str] = set()
    for candidate in remaining:
        if reason := Reason.DUPLICATE if candidate.loc in taken else _reason_in_address(candidate, build):
            reasons[candidate] = reason
        else:
            taken.add(candidate.loc)
    return reasons


def final_address(loc: str, build: Build) -> str:
    return urls.cleaned(loc) if build.options.clean_urls else loc


def _reason_in_page(candidate: Candidate, build: Build) -> Reason | None:
    page, document, published = candidate.page, candidate.document, candidate.metadata.published
    if page.withheld:
        return page.withheld
    if candidate.metadata.exclude:
        return Reason.METADATA
    if page.kind == "article" and published and is_future(zoned(published, build.zone), build.now):
        return Reason.FUTURE
    if document is None:
        return Reason.NOT_BUILT
    if not (document.is_html or candidate.included or _is_included(candidate, build)):
        return Reason.NOT_HTML
    kind = "utility" if document.is_empty or _is_named_as_utility(candidate) else page.kind
    if kind in build.options.skip_kinds:
        return Reason(kind)
    if page.translated is not None and page.translated < build.options.min_translated:
        return Reason.UNTRANSLATED
    if document.redirect:
        return Reason.REDIRECT
    if document.noindex:
        return Reason.NOINDEX
    return Reason.EXPIRED if document.has_expired(build.now) else None


def _is_included(candidate: Candidate, build: Build) -> bool:
    return build.options.include_files.match(*candidate.names())


def _is_named_as_utility(candidate: Candidate) -> bool:
    name = urls.page_name(candidate.page.file)
    is_numbered_post = candidate.page.kind == "article" and "/" in name
    return bool(_OWNERSHIP_PROOF.fullmatch(name) or (urls.is_error_page(name) and not is_numbered_post))


def _reason_in_address(candidate: Candidate, build: Build) -> Reason | None:
    if build.options.exclude and build.options.exclude.match(*candidate.names()):
        return Reason.EXCLUDED
    if not build.is_crawlable(candidate.loc):
        return Reason.ROBOTS
    return None if len(candidate.loc) in protocol.LOC_LENGTHS else Reason.TOO_LONG


def _read_robots(locs: list[str], build: Build) -> dict[str, Robots]:
    """The rules of each host whose robots.txt this build has."""
    main = build.places[0]
    # Each language's build copies the same file, and the one at a host's root publishes it.
    folders = dict.fromkeys((build.options.languages or {}).values(), main.site.folder)
    folders |= {urls.root(main.base): main.site.folder} if read_the_docs.is_building() else {}
    folders |= {place.base: place.site.folder for place in build.places}
    found = {}
    for root, folder in folders.items():
        if not urls.is_root(root) or not (data := _bytes_of(folder / "robots.txt")):
            continue
        robots = Robots(data)
        if robots.is_staging(root, locs):
            build.report(Code.STAGING_ROBOTS, "robots.txt", "it disallows everything, so its rules are ignored")
        else:
            found[root] = robots
    return found


def _bytes_of(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""
