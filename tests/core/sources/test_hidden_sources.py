"""A built folder's pages obey `sitemap: false` in the sources that its repository holds."""

import pytest

TEXT = "The harbour master keeps the spare keys under the third blue barrel."
PAGE = f"<main><p>{TEXT}</main>"


def source(front_matter="sitemap: false", fence="---"):
    return f"{fence}\n{front_matter}\n{fence}\n{TEXT}\n"


def listed_after_build(project, pages):
    project.build({"index.html": "<p>Home", **pages})
    return list(project.listed())


@pytest.mark.parametrize(
    "text",
    [
        source(),
        source().replace("\n", "\r\n"),
        source().replace("\n", "\r"),
        source("sitemap:\n  priority: 0.5\n  disable: true"),
        source("sitemap: {disable: true}"),
        source("[sitemap]\n  disable = true", "+++"),
        source("sitemap.disable = true", "+++"),
    ],
)
def test_each_way_to_ask_is_obeyed(project, text):
    project.commit("2021-01-01", {"secret.md": text})
    assert listed_after_build(project, {"secret.html": PAGE}) == ["/"]


@pytest.mark.parametrize(
    ("name", "address", "file"),
    [
        ("content/Spare_keys.md", "", "spare-keys/index.html"),
        ("content/secret/index.md", "", "secret/index.html"),
        ("_posts/2020-05-05-secret.md", "", "2020/05/05/secret.html"),
        ("secret.md", "permalink: /staff/keys/", "staff/keys/index.html"),
        ("secret.md", "slug: 'keys'", "keys.html"),
    ],
)
def test_the_page_is_known_by_its_name_or_its_stated_address(project, name, address, file):
    project.commit("2021-01-01", {name: source(f"sitemap: false\n{address}")})
    assert listed_after_build(project, {file: PAGE}) == ["/"]


def test_a_source_that_is_not_committed_yet_counts(project):
    project.commit("2021-01-01", {"README.md": "Text"})
    project.write({"secret.md": source()})
    assert listed_after_build(project, {"secret.html": PAGE}) == ["/"]


def test_a_page_with_the_same_text_and_another_name_stays(project):
    project.commit("2021-01-01", {"secret.md": source()})
    assert listed_after_build(project, {"secret.html": PAGE, "public.html": PAGE}) == ["/", "/public.html"]


def test_a_page_with_the_same_name_and_another_text_stays(project):
    project.commit("2021-01-01", {"staff/keys.md": source()})
    assert listed_after_build(project, {"piano/keys.html": "<p>A piano has 88 keys."}) == ["/", "/piano/keys.html"]


@pytest.mark.parametrize("text", [source("sitemap:\n  disable: false"), f"{source('title: Keys')}\nsitemap: false\n"])
def test_other_mentions_of_the_sitemap_hide_nothing(project, text):
    project.commit("2021-01-01", {"keys.md": text})
    assert listed_after_build(project, {"keys.html": PAGE}) == ["/", "/keys.html"]
