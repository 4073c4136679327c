"""Pages that list others follow what they show of them."""

import pytest

from support.project import page

EXCERPT = "The ferry leaves the northern pier at nine and reaches the island before noon."
POST = f"---\ntitle: Harbour guide\ntags: boats\n---\n{EXCERPT}\n\nStorms close the route in winter.\n"
TEASER = f"<h2><a href='post.html'>Harbour guide</a></h2><span>boats</span><p>{EXCERPT}"


def post(project, name="post", **fields):
    return page(f"<p>{project.read(f'{name}.md')}", sources=[project.folder / f"{name}.md"], **fields)


def listing(html=TEASER, members=("post.html",), **fields):
    return page(html, kind="listing", members=members, **fields)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        pytest.param("Harbour", "Port", 2022, id="its title"),
        pytest.param("nine", "ten", 2022, id="its excerpt"),
        pytest.param("Storms", "Gales", 2021, id="not the rest of its text"),
    ],
)
def test_a_listing_follows_what_it_shows_of_a_member(project, edit, years, old, new, expected):
    edit("post.md", POST, old, new)
    pages = {"index.html": listing(TEASER.replace(old, new)), "post.html": post(project)}
    assert years(pages) == {"index.html": expected, "post.html": 2022}


def test_a_listing_follows_a_tag_that_brings_a_post_into_it(project, edit, years):
    edit("post.md", POST, "boats", "ships")
    pages = {"index.html": listing(TEASER.replace("boats", "ships")), "post.html": post(project)}
    assert years(pages) == {"index.html": 2022, "post.html": 2021}


def test_an_unseen_edit_leaves_a_listing_its_members_stated_date(project, edit, years):
    edit("post.md", POST, "Storms", "Gales")
    pages = {"index.html": listing(), "post.html": post(project, metadata={"date": "2015-01-01"})}
    assert years(pages) == {"index.html": 2015, "post.html": 2022}


def test_a_new_member_dates_a_listing(project, years):
    project.commit("2021-01-01", {"post.md": POST})
    project.commit("2022-01-01", {"new.md": "News"})
    index = listing(members=["post.html", "new.html"])
    assert (
        years({"index.html": index, "post.html": post(project), "new.html": post(project, "new")})["index.html"] == 2022
    )


def test_an_unpublished_member_never_dates_a_listing(project, years):
    project.commit("2021-01-01", {"post.md": POST})
    project.commit("2022-01-01", {"new.md": "News"})
    future = post(project, "new", kind="article", metadata={"date": "2999-01-01"})
    pages = {"index.html": listing(members=["post.html", "new.html"]), "post.html": post(project), "new.html": future}
    assert years(pages) == {"index.html": 2021, "post.html": 2021}


def test_a_listings_own_introduction_counts(project, edit, years):
    edit("index.md", "Old welcome", "Old", "New", {"post.md": POST})
    index = listing(f"<p>New welcome{TEASER}", sources=[project.folder / "index.md"])
    assert years({"index.html": index, "post.html": post(project)}) == {"index.html": 2022, "post.html": 2021}


def test_a_listings_pinned_date_stands(project, years):
    project.commit("2021-01-01", {"post.md": POST})
    pages = {"index.html": listing(metadata={"sitemap_lastmod": "2019-01-01"}), "post.html": post(project)}
    assert years(pages) == {"index.html": 2019, "post.html": 2021}


def test_a_list_inside_a_page_follows_only_the_members_that_it_links_to(project, years):
    project.commit("2020-01-01", {"index.md": "# Recent"})
    project.commit("2021-01-01", {"post.md": POST})
    project.commit("2022-01-01", {"new.md": "News"})
    index = page(TEASER, sources=[project.folder / "index.md"], members=["post.html", "new.html"])
    assert (
        years({"index.html": index, "post.html": post(project), "new.html": post(project, "new")})["index.html"] == 2021
    )


class TestATableOfContents:
    @pytest.fixture
    def contents(self, project, years):
        def build(link_text, **fields):
            html = f"<h1>Contents</h1><a href='post.html'>{link_text}</a>"
            index = page(html, sources=[project.folder / "index.md"], **fields)
            return years({"index.html": index, "post.html": post(project)})["index.html"]

        return build

    def test_follows_a_title(self, edit, contents):
        edit("post.md", POST, "Harbour", "Port", {"index.md": "# Contents"})
        assert contents("Port guide") == 2022

    def test_follows_a_heading(self, edit, contents):
        edit("post.md", f"{POST}\n## Fares\n", "Fares", "Prices", {"index.md": "# Contents"})
        assert contents("Prices") == 2022

    def test_does_not_follow_the_text(self, edit, contents):
        edit("post.md", POST, "nine", "ten", {"index.md": "# Contents"})
        assert contents("Harbour guide") == 2021

    def test_does_not_follow_a_title_that_its_author_typed(self, edit, contents):
        edit("post.md", POST, "Harbour", "Port", {"index.md": "# Contents\n\n[Port guide](post.md)"})
        assert contents("Port guide") == 2021

    def test_is_not_the_themes_link_from_one_post_to_the_next(self, edit, contents):
        edit("post.md", POST, "Harbour", "Port", {"index.md": "# Contents"})
        assert contents("Port guide", kind="article") == 2021


def test_a_page_follows_a_title_inside_a_link_that_is_a_whole_card(project, edit, years):
    edit("post.md", POST, "Harbour", "Port", {"blog.md": "# Blog"})
    card = "<h1>Blog</h1><a href='post.html'><p>5 May</p><p>Port guide</p></a>"
    pages = {"blog.html": page(card, sources=[project.folder / "blog.md"]), "post.html": post(project)}
    assert years(pages)["blog.html"] == 2022


def test_a_dated_page_follows_a_new_post_that_it_links_to(project, years):
    project.commit("2021-01-01", {"blog.md": "# Blog"})
    project.commit("2022-01-01", {"post.md": POST})
    html = "<h1>Blog</h1><a href='post.html'>Harbour guide</a>"
    blog = page(html, sources=[project.folder / "blog.md"], metadata={"date": "2020-02-02"})
    assert years({"blog.html": blog, "post.html": post(project)})["blog.html"] == 2022
