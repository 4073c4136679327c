"""MkDocs's files as a Site and its Pages."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from mkdocs_sitemapkit.includes import include_syntax
from sitemapkit import Page, Reason, Site
from sitemapkit.history.includes import Syntax, with_includes
from sitemapkit.settings import values


def read_site(config: MkDocsConfig, files: Files, *, preview: bool) -> Site:
    """One language's build. mkdocs-static-i18n puts each but the default in a folder."""
    i18n: Any = config.plugins.get("i18n")
    prefix = "" if i18n is None or i18n.is_default_language_build else f"{i18n.current_language}/"
    theme_language = config.theme.get("language", config.theme.get("locale", "en"))
    syntax = include_syntax(config)
    built = (file for file in files.documentation_pages() if file.page and file.dest_uri.startswith(prefix))
    return Site(
        folder=Path(config.site_dir, prefix),
        base_url=config.site_url and f"{config.site_url.rstrip('/')}/{prefix}",
        pages=[_page(file, prefix, syntax, config, files) for file in built],
        base_url_setting="site_url",
        name=config.site_name,
        language=i18n.current_language if i18n else values.language(theme_language and str(theme_language)),
        source_folder=Path(config.docs_dir),
        assets=dict(_assets(config, files, prefix)),
        copied_folders=[Path(folder) for folder in (config.docs_dir, config.theme.custom_dir) if folder],
        gzip=True,
        preview=preview,
    )


def _page(file: File, prefix: str, syntax: Syntax | None, config: MkDocsConfig, files: Files) -> Page:
    theirs: Any = file.page
    if theirs.markdown is None:
        _read_skipped(theirs, config, files)
    source = _source(file, config)
    page = Page(
        file=file.dest_uri.removeprefix(prefix),
        address=file.url.removeprefix(prefix),
        sources=with_includes(source, syntax) if syntax else [source],
        metadata=theirs.meta,
    )
    _describe_blog(page, theirs, prefix)
    if language := getattr(file, "locale_alternate_of", None):
        page.translation_key = getattr(file, "norm_src_uri", None)
        # A listing speaks the language of the posts that it shows.
        speakers = [file, *(post.file for post in getattr(theirs, "posts", ()))]
        page.translated = float(any(getattr(it, "locale", language) == language for it in speakers))
        page.language = language if prefix else None
    return page


def _read_skipped(page: Any, config: MkDocsConfig, files: Files) -> None:
    """`--dirty` does not read the pages that have not changed."""
    page.read_source(config)
    if folder_metadata := config.plugins.get("material/meta"):
        folder_metadata.on_page_markdown(page.markdown, page=page, config=config, files=files)


def _source(file: File, config: MkDocsConfig) -> Path:
    """A plugin that generates or extends a page points it at a temporary file."""
    return Path(
        file.abs_src_path if file.abs_src_path and not file.generated_by else Path(config.docs_dir, file.src_uri)
    )


def _describe_blog(page: Page, theirs: Any, prefix: str) -> None:
    """Material's posts have an excerpt, and its views have posts."""
    if hasattr(theirs, "excerpt"):
        page.kind = "article"
        page.withheld = Reason.DRAFT if theirs.config.draft else None
    elif hasattr(theirs, "posts"):
        page.kind = "pagination" if theirs.pages and theirs.pages[0] is not theirs else "listing"
        page.members = [post.file.dest_uri.removeprefix(prefix) for post in theirs.posts]


def _assets(config: MkDocsConfig, files: Files, prefix: str) -> Iterator[tuple[Path, str]]:
    folders = ["", *getattr(config.plugins.get("i18n"), "all_languages", ())]
    for file in files:
        if file.abs_src_path and not file.is_documentation_page() and file.dest_uri.startswith(prefix):
            built = file.dest_uri.removeprefix(prefix)
            # Authors write image.png for image.fr.png, and for en/image.png in a French page.
            if unlocalised := getattr(file, "norm_src_uri", None):
                yield from ((Path(config.docs_dir, folder, unlocalised), built) for folder in folders)
            yield Path(file.abs_src_path), built
    template = Path(config.theme.custom_dir or os.devnull, "sitemap.xml")
    if not prefix and template.is_file():
        yield template, template.name
