from functools import partial

import pytest

from support.sitemaps import BASE, column

pytest.importorskip("mkdocs_static_i18n")
SUFFIX = {"index.md": "# Home", "index.ar.md": "# الرئيسية", "only.md": "# Only"}
FOLDER = {"en/index.md": "# Home", "ar/index.md": "# الرئيسية", "en/only.md": "# Only"}
HOME = {"links": {"ar": "/ar/", "en": "/", "x-default": "/"}}


@pytest.fixture
def build(build):
    """MkDocs's own theme has no Arabic."""
    return partial(build, theme={"name": "material", "font": False})


def i18n(arabic=None, **settings):
    languages = [{"locale": "en", "name": "English", "default": True}, {"locale": "ar", "name": "ع", **(arabic or {})}]
    return {"i18n": {"languages": languages, **settings}}


@pytest.mark.parametrize("fallback", [True, False])
@pytest.mark.parametrize(("structure", "files"), [("suffix", SUFFIX), ("folder", FOLDER)])
def test_only_real_translations_are_listed(project, build, structure, files, fallback):
    build(files, [i18n(docs_structure=structure, fallback_to_default=fallback)])
    assert project.listed() == {"/": HOME, "/ar/": HOME, "/only/": {}}


def test_copies_can_be_kept(project, build):
    build(SUFFIX, [i18n()], {"min_translated": 0})
    assert project.listed()["/only/"]["links"]["ar"] == "/ar/only/"


def test_under_mike(project, build):
    build(SUFFIX, ["mike", i18n()], variables={"MIKE_DOCS_VERSION": "1.0"})
    assert project.listed(base=f"{BASE}1.0/") == {"/": HOME, "/ar/": HOME, "/only/": {}}


def test_a_language_on_its_own_host_has_its_own_sitemap(project, build):
    build(SUFFIX, [i18n({"site_url": "https://ar.example.org/"})])
    links = {"ar": "https://ar.example.org/ar/", "en": "/", "x-default": "/"}
    assert column(project.listed(), "links") == {"/": links}
    assert column(project.listed(below="ar"), "links") == {"https://ar.example.org/ar/": links}


def test_a_site_url_that_repeats_the_folder_gives_no_dead_address(project, build):
    assert "canonical-base" in build(SUFFIX, [i18n({"site_url": f"{BASE}ar/"})], flags=())
    assert project.listed() == {"/": HOME, "/ar/": HOME, "/only/": {}}


def test_metadata_falls_back_on_the_default_languages_media(project, build):
    files = {**FOLDER, "ar/index.md": "---\nsitemap_images: a.png\n---\n# ع", "en/a.png": "x"}
    build(files, [i18n(docs_structure="folder")])
    assert len(project.listed()["/ar/"]["images"]) == 1


def test_localised_media_and_one_language_alone(project, build):
    files = {**SUFFIX, "index.ar.md": "---\nsitemap_images: a.png\n---\n# ع", "a.png": "x", "a.ar.png": "y"}
    build(files, [i18n()])
    assert column(project.listed(), "images") == {"/ar/": ["/ar/a.png"]}
    build({}, [i18n(build_only_locale="en")])
    assert project.listed() == {"/": {}, "/only/": {}}


def test_a_file_that_copies_its_original_is_no_translation(project, build):
    text = "# Only\n\nThe ferry leaves at nine."
    build({**SUFFIX, "only.md": text, "only.ar.md": text}, [i18n()])
    assert project.listed() == {"/": HOME, "/ar/": HOME, "/only/": {}}
