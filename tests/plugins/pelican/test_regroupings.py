"""A listing changes when an old post leaves or joins it, so its date never moves back."""

import pytest

SETTINGS = """
DEFAULT_PAGINATION = 8; DIRECT_TEMPLATES = ["index", "archives", "tags"]
YEAR_ARCHIVE_SAVE_AS = "{date:%Y}/index.html"
MONTH_ARCHIVE_SAVE_AS = "{date:%Y}/{date:%b}/index.html"
"""


def post(name, day, tags):
    return {f"content/{name}.md": f"Title: {name.title()}\nDate: {day}\nTags: {tags}\n\nAll about the {name}."}


TAGS = ("gone", "withdrawn", "retagged", "renamed", "untouched")
FILES = {
    **post("ancient", "2001-01-01", "first"),
    **post("deleted", "2015-03-01", "gone"),
    **post("draft", "2015/3/1", "withdrawn"),
    "content/2015-03-01-stray.md": "Title: Stray\nTags: retagged\n\nIts date is in its name.",
    **post("old_name", "2015-03-01", "renamed"),
    **post("postponed", "2014-05-01", "late"),
    **post("may", "2014-05-02", "late"),
    **post("june", "2014-06-01", "late"),
    **{name: text for tag in TAGS for name, text in post(tag, "2016-01-01", tag).items()},
    **{name: text for number in range(9) for name, text in post(f"filler{number}", "2013-01-01", "filler").items()},
}


@pytest.fixture
def shared_build(project, build):
    def edit(year, name, old, new):
        project.commit(f"{year}-01-01", {f"content/{name}.md": project.read(f"content/{name}.md").replace(old, new)})

    project.commit("2017-01-01", FILES)
    edit(2018, "draft", "Tags", "Status: draft\nTags")
    edit(2019, "2015-03-01-stray", "retagged", "other")
    edit(2020, "postponed", "2014-05-01", "2012-05-01")
    project.git("rm", "-q", "content/deleted.md")
    project.commit("2021-01-01")
    project.git("mv", "content/old_name.md", "content/new_name.md")
    project.commit("2022-01-01")
    project.git("rm", "-q", "content/ancient.md")
    project.commit("2023-01-01")
    return build({}, SETTINGS)


@pytest.mark.parametrize(
    ("loc", "year"),
    [
        pytest.param("/tag/gone.html", 2021, id="a post is deleted"),
        pytest.param("/tag/withdrawn.html", 2018, id="or becomes a draft"),
        pytest.param("/tag/retagged.html", 2019, id="or loses the tag"),
        pytest.param("/tag/other.html", 2019, id="or gains it"),
        pytest.param("/tags.html", 2021, id="a page of tags follows those that it counts"),
        pytest.param("/2014/", 2020, id="or leaves the year"),
        pytest.param("/2014/May/", 2020, id="and the month"),
        pytest.param("/2014/Jun/", 2014, id="but not another month"),
        pytest.param("/tag/untouched.html", 2016, id="nor another tag"),
        pytest.param("/tag/renamed.html", 2016, id="a new name for its file changes nothing"),
        pytest.param("/", 2021, id="the first page does not follow a post on a later one"),
        pytest.param("/archives.html", 2023, id="a list of all posts does"),
    ],
)
def test_a_listing_follows_the_posts_that_left_or_joined_it(built, loc, year):
    assert built.days[loc][:4] == str(year)
