"""Which pages are news, and under what name."""

import re

from sitemapkit import languages, protocol
from sitemapkit.building.build import Build, Candidate
from sitemapkit.codes import Code
from sitemapkit.model.entry import News
from sitemapkit.moments import Moment, instant, is_future, news_time, zoned
from sitemapkit.settings.options import NewsOptions


def find_news(listed: list[Candidate], build: Build) -> dict[Candidate, News]:
    publication = build.options.news
    for page in listed:
        if page.metadata.news and not (publication and page.metadata.published):
            lacking = "the page has no `date`" if publication else "the `news` option gives no publication name"
            build.report(Code.NEWS_INCOMPLETE, page, f"sitemap_news is set, but {lacking}")
    if not publication:
        return {}
    now = news_time(build.now)
    found = {}
    for page in listed:
        if page.metadata.published and _is_chosen(page, publication):
            published = zoned(page.metadata.published, build.zone)
            is_fresh = now - instant(published, build.zone) <= protocol.NEWS_WINDOW
            if is_fresh and not is_future(published, now) and (news := _news(page, published, publication, build)):
                found[page] = news
    return found


def _is_chosen(page: Candidate, publication: NewsOptions) -> bool:
    if page.html.no_news:
        return False
    if page.metadata.news is not None:
        return page.metadata.news
    return publication.match.match(*page.names()) if publication.match else page.page.kind == "article"


def _news(page: Candidate, published: Moment, publication: NewsOptions, build: Build) -> News | None:
    try:
        if not (language := page.language or build.site.default_language):
            raise ValueError("it states no language")
        if not page.headline:
            raise ValueError("it has no headline")
        return News(_name(publication, language), languages.news_language(language), published, page.headline)
    except ValueError as error:
        build.report(Code.NEWS_INCOMPLETE, page, f"left out of the news sitemap, since {error}")
        return None


def _name(publication: NewsOptions, language: str) -> str:
    names = {language: publication.name} if isinstance(publication.name, str) else publication.name
    if not (code := languages.nearest(language, list(names))):
        raise ValueError(f"`news.name` has no name for `{language}`")
    # Google matches the name without what follows it in parentheses.
    return re.sub(r"(?<=\S)\s*\([^()]*\)$", "", names[code])
