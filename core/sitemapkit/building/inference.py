"""For a site that has only its HTML: takes from each page what a generator would have known."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from sitemapkit import languages, urls
from sitemapkit.building.build import Build, Candidate

_LANGUAGE_FOLDER = re.compile(r"[a-z]{2}(?:-(?:han[st]|latn|cyrl))?(?:-(?:[a-z]{2}|419))?")


def infer_from_pages(candidates: list[Candidate], build: Build) -> None:
    """Dates, languages and kinds, before any page is judged."""
    for candidate in candidates:
        if document := candidate.document:
            metadata = candidate.metadata
            metadata.published, metadata.modified = document.published, document.modified
            metadata.language = metadata.language or _language(candidate)
            if document.published and candidate.page.kind == "page":
                candidate.page.kind = "article"
    build.site.default_language = build.site.default_language or language_of_home(candidates, build)


def infer_translations(listed: list[Candidate]) -> None:
    """By hreflang links that are returned and true, and by folders named for their pages' language."""
    speakers = [it for it in listed if it.language]
    if len({it.language for it in speakers}) < 2:
        return
    by_name = {urls.page_name(it.loc): it for it in speakers}
    claims = {it: set(_true_claims(it, by_name)) for it in speakers}
    linked = {it: [other for other in claims[it] if it in claims[other]] for it in speakers}
    namesakes: dict[str, dict[str | None, Candidate]] = defaultdict(dict)
    for page in speakers:
        page.metadata.alternates = {**page.metadata.alternates, **{str(it.language): it.loc for it in linked[page]}}
        key, in_folder = _folder_key(page)
        # Where both / and /en/ are English, the one in the folder is the translation.
        if in_folder or page.language not in namesakes[key]:
            namesakes[key][page.language] = page
    for key, pages in namesakes.items():
        # Links outrank folders, which only add the languages that the links lack.
        anchors = [page for page in pages.values() if linked[page]][:1]
        taken = {other.language for anchor in anchors for other in linked[anchor]}
        for page in (*anchors, *(it for it in pages.values() if not linked[it] and it.language not in taken)):
            page.metadata.translation_key = f"/{key}"


def likely_original(listed: list[Candidate]) -> str | None:
    """Where no home page tells: the language with the most pages, English in a tie."""
    counts = Counter(it.language for it in listed if it.language)
    return max(sorted(counts), key=lambda code: (counts[code], languages.primary(code) == "en"), default=None)


def _true_claims(candidate: Candidate, by_name: dict[str, Candidate]) -> Iterator[Candidate]:
    for code, url in candidate.html.alternates.items():
        other = by_name.get(urls.page_name(url))
        if other and other is not candidate and languages.primary(code) == languages.primary(other.language or ""):
            yield other


def _language_folder(file: str, language: str) -> int | None:
    for depth, folder in enumerate(map(languages.folded, file.split("/")[:-1])):
        if folder == languages.folded(language) or (
            _LANGUAGE_FOLDER.fullmatch(folder) and languages.primary(folder) == languages.primary(language)
        ):
            return depth
    return None


def _language(candidate: Candidate) -> str | None:
    """Themes write `pt` on a Brazilian page, whose folder or link to itself may say more."""
    if not (stated := candidate.html.language):
        return None
    name = urls.page_name(candidate.loc)
    codes = [stated, *(code for code, url in candidate.html.alternates.items() if urls.page_name(url) == name)]
    if (depth := _language_folder(candidate.page.file, stated)) is not None:
        codes.append(candidate.page.file.split("/")[depth])
    return max((code for code in codes if languages.primary(code) == languages.primary(stated)), key=len)


def _folder_key(candidate: Candidate) -> tuple[str, bool]:
    parts = candidate.page.file.split("/")
    if (depth := _language_folder(candidate.page.file, candidate.language or "")) is not None:
        del parts[depth]
    return urls.page_name("/".join(parts)), depth is not None


def language_of_home(candidates: list[Candidate], build: Build) -> str | None:
    by_file = {it.page.file: it for it in candidates}
    home = by_file.get("index.html")
    if home and home.document and home.document.redirect:
        home = by_file.get(build.places[0].file_at(home.document.redirect) or "")
    return home.language or home.html.language if home and home.document else None
