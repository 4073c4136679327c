"""Every kind of warning and notice that a build can give."""

from enum import Enum, unique
from typing import Literal

Level = Literal["warning", "notice"]


class Coded(Enum):
    """A kind of problem, with its level, its meaning for the manual, and its cure."""

    def __init__(self, level: Level, meaning: str, cure: str) -> None:
        self.level = level
        self.meaning = meaning
        self.cure = cure

    def __str__(self) -> str:
        return self.name.lower().replace("_", "-")


@unique
class Code(Coded):
    """A warning is the author's mistake and fails a strict build. A notice never does."""

    NO_BASE_URL = (
        "warning",
        "The base URL is missing or relative, so there is no sitemap.",
        "Set it to the site's full address, such as https://example.org/.",
    )
    BAD_METADATA = (
        "warning",
        "A page has a wrong, ambiguous or unknown field.",
        "Correct or remove the key; until then it is ignored.",
    )
    SHARED_CANONICAL = (
        "warning",
        "Over half the pages, and three at least, name the same canonical address.",
        "Make the theme's canonical link name each page's own address.",
    )
    CANONICAL_BASE = (
        "warning",
        "Canonical links follow a base URL other than the one that the site is served at.",
        "Build with the generator's own base URL set to where the site is served.",
    )
    SELECTOR_UNMATCHED = (
        "warning",
        "`content_selector` matches nothing on any page.",
        "Correct the selector, or remove it to have the content detected.",
    )
    BAD_LANGUAGE = (
        "warning",
        "Search engines can't use a translation's language code.",
        "Use an ISO 639-1 language, with an optional script and country, such as pt-BR.",
    )
    LANGUAGE_CONFLICT = (
        "warning",
        "Two versions of a page claim the same language.",
        "Give each its own language, or its own translation key.",
    )
    BAD_ALTERNATE = (
        "warning",
        "A declared alternate lies in this site, which has no such page.",
        "Correct the address or, if it is built separately, add its site to `languages`.",
    )
    MEDIA_MISSING = (
        "warning",
        "Metadata names a local file that was not built.",
        "Correct the address, or have the generator copy the file into the site.",
    )
    VIDEO_INCOMPLETE = (
        "warning",
        "A declared video lacks a field that it needs.",
        "Complete the video in the page's metadata, or remove it there.",
    )
    NEWS_INCOMPLETE = (
        "warning",
        "A news article lacks a date, a headline, a language or a publication name.",
        "Supply it, or set `sitemap_news: false` on the page.",
    )
    SITEMAP_REPLACED = (
        "warning",
        "A file from the site's own sources is replaced.",
        "Remove your file, or set `filename` to keep both.",
    )
    ROBOTS_UNREADABLE = "warning", "robots.txt is in UTF-16.", "Save it as UTF-8."
    OTHER_PLUGIN = (
        "warning",
        "pelican-sitemap or sphinx-sitemap is enabled too.",
        "sitemapkit reads its settings, so those can stay.",
    )
    PART_MISPLACED = (
        "warning",
        "A sitemap given to `merge` lists addresses at which its part is not served.",
        "Build that part with the base URL of the folder that it is served from.",
    )

    DEVELOPMENT_BUILD = (
        "notice",
        "A development build has no base URL, and so no sitemap.",
        "A build with the site's full address writes one.",
    )
    NO_GIT = (
        "notice",
        "Pages lack dates, since git can't be asked.",
        "Build from a git clone, or give the pages a `date` or `modified`.",
    )
    SHALLOW_CLONE = (
        "notice",
        "Pages lack dates, since they last changed before the clone begins.",
        "Run `git fetch --unshallow` (GitHub Actions: `fetch-depth: 0`), or use `ledger`.",
    )
    BULK_COMMIT = (
        "notice",
        "One later commit dates over a quarter of a site of twenty pages or more.",
        "If it changed no content, add its hash to .git-blame-ignore-revs.",
    )
    STAGING_ROBOTS = ("notice", "robots.txt disallows everything.", "Remove `Disallow: /` before the site goes live.")
    ROBOTS_ELSEWHERE = (
        "notice",
        "The site is not at its host's root, so it has no robots.txt of its own.",
        "Set `robots` to false once the sitemap is announced.",
    )
    REGION_DROPPED = (
        "notice",
        "A code such as `es-419` has a region that is no country.",
        "Name a country instead, such as es-MX, to aim at one.",
    )
    LANGUAGES_UNSET = (
        "notice",
        "A translated Sphinx build doesn't know of the other languages.",
        "Set `sitemapkit_languages` to each language's base URL.",
    )
    EMBED_INCOMPLETE = (
        "notice",
        "A video in the content lacks a thumbnail, a title or its file.",
        "Supply it to have the video listed.",
    )
    PAGE_TOO_LARGE = (
        "notice",
        "A page is listed without being read for media.",
        "Split the page, or declare its media in its metadata.",
    )
    FEED_EMPTY = (
        "notice",
        "No page has a date, so there is no feed.",
        "Give the pages dates, or remove `atom` from `formats`.",
    )
    FILE_REPLACED = ("notice", "Another sitemap in the output is replaced.", "Set `filename` to keep both.")
    KEY_LOCATION = (
        "notice",
        "The IndexNow key file lies below the host's root.",
        "Give that address to `sitemapkit submit` as `--key-location`.",
    )
    HIDDEN_UNKNOWN = (
        "notice",
        "`build` can't tell which pages a generator hid.",
        "Mark such pages `noindex`, or name them in `exclude`.",
    )
