"""Canonical links: another spelling of the same page, another page, or a fault of the whole site."""

from collections import Counter
from dataclasses import dataclass, field

from sitemapkit import urls
from sitemapkit.building.build import Build, Candidate
from sitemapkit.building.places import Place
from sitemapkit.codes import Code
from sitemapkit.diagnostics import counted

_FEWEST_FOR_A_FAULT = 3


@dataclass
class Verdicts:
    respelled: dict[Candidate, str] = field(default_factory=dict)
    elsewhere: list[Candidate] = field(default_factory=list)


def judge_canonicals(candidates: list[Candidate], build: Build) -> Verdicts:
    verdicts = Verdicts()
    claims = {it: it.html.canonical for it in candidates if it.html.canonical}
    shared = _shared_by_most(list(claims.values()), len(candidates), build)
    old_bases = {place: place.generators_base or _base_of_home(place, claims) for place in build.places}
    for candidate, canonical in claims.items():
        if canonical == candidate.loc:
            continue
        old_base = old_bases[candidate.place]
        if loc := _spelling(candidate, canonical, candidate.place.base):
            verdicts.respelled[candidate] = loc
        elif canonical == shared:
            continue
        elif old_base and (loc := _spelling(candidate, canonical, old_base)):
            verdicts.respelled[candidate] = loc
            problem = f"canonical links start with {old_base}, but the site is served at {candidate.place.base}"
            build.report(Code.CANONICAL_BASE, candidate.place.site.base_url_setting, problem)
        else:
            verdicts.elsewhere.append(candidate)
    return verdicts


def _shared_by_most(canonicals: list[str], pages: int, build: Build) -> str | None:
    for canonical, count in Counter(canonicals).most_common(1):
        if count >= _FEWEST_FOR_A_FAULT and count > pages / 2:
            problem = f"{counted(count, 'page')} name this one address as canonical, and are listed all the same"
            build.report(Code.SHARED_CANONICAL, canonical, problem)
            return canonical
    return None


def _base_of_home(place: Place, claims: dict[Candidate, str]) -> str | None:
    """The base URL that a folder was built for, as its home page tells and another page bears out."""
    own = {it: url for it, url in claims.items() if it.place is place}
    home = next((it for it in own if it.page.file == "index.html"), None)
    base = urls.base_url(own[home]) if home and not place.file_at(own[home]) else None
    return base if base and any(it is not home and _spelling(it, url, base) for it, url in own.items()) else None


def _spelling(candidate: Candidate, canonical: str, base: str) -> str | None:
    """The page's address, if `canonical`, taken as an address below `base`, is this same page."""
    place, file = candidate.place, candidate.page.file
    canonical = base.partition(":")[0] + ":" + canonical.partition(":")[2].partition("?")[0]
    path = urls.path_below(base, canonical)
    if path is None or urls.page_name(path) != urls.page_name(file):
        return None
    if (served := urls.served_file(path, place.has)) not in (file, None):
        return None
    # Servers that drop `.html` may add a slash. Any other spelling that misses the file is a dead address.
    is_live = served or file == f"{path.rstrip('/')}.html"
    return place.base + canonical[len(base) :] if is_live else candidate.loc
