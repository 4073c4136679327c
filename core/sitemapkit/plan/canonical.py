"""Canonical links: another spelling of the same page, another page, or a fault of the whole site."""

from collections import Counter
from dataclasses import dataclass, field

from sitemapkit.basics import codes, urls
from sitemapkit.basics.diagnostics import counted
from sitemapkit.model.evidence import Evidence, Fact
from sitemapkit.model.page import Reason
from sitemapkit.plan.candidate import Candidate, Exclusion
from sitemapkit.plan.context import Context
from sitemapkit.plan.notes import Note
from sitemapkit.plan.places import Place

_FEWEST_FOR_A_FAULT = 3


@dataclass
class Verdicts:
    respelled: dict[Candidate, Fact[str]] = field(default_factory=dict)
    elsewhere: dict[Candidate, Exclusion] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)


def judge_canonicals(candidates: list[Candidate], context: Context) -> Verdicts:
    verdicts = Verdicts()
    notes = verdicts.notes
    candidates = [it for it in candidates if it.page.trust_canonical]
    claims = {it: it.html.canonical for it in candidates if it.html.canonical}
    shared = _shared_by_most(list(claims.values()), len(candidates), context, notes)
    old_bases = {place: place.generators_base or _base_of_home(place, claims) for place in context.places}
    for candidate, canonical in claims.items():
        if canonical == candidate.loc:
            continue
        old_base = old_bases[candidate.place]
        if loc := _spelling(candidate, canonical, candidate.place.base):
            verdicts.respelled[candidate] = Fact(loc, Evidence("canonical link", canonical))
        elif canonical == shared:
            continue
        elif old_base and (loc := _spelling(candidate, canonical, old_base)):
            verdicts.respelled[candidate] = Fact(loc, Evidence("canonical link", canonical))
            problem = f"canonical links start with {old_base}, but the site is served at {candidate.place.base}"
            notes.append(Note(codes.CANONICAL_BASE, candidate.place.site.base_url_setting, problem))
        else:
            verdicts.elsewhere[candidate] = Fact(Reason.CANONICAL, Evidence("canonical link", canonical))
    return verdicts


def _shared_by_most(canonicals: list[str], pages: int, context: Context, notes: list[Note]) -> str | None:
    for canonical, count in Counter(canonicals).most_common(1):
        if count >= _FEWEST_FOR_A_FAULT and count > pages / 2:
            problem = f"{counted(count, 'page')} name this one address as canonical, and are listed all the same"
            notes.append(Note(codes.SHARED_CANONICAL, canonical, problem))
            return canonical
    return None


def _base_of_home(place: Place, claims: dict[Candidate, str]) -> str | None:
    """The base URL that a folder was built for, as its home page tells and another page bears out."""
    own = {it: url for it, url in claims.items() if it.place is place}
    home = next((it for it in own if it.is_home), None)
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
