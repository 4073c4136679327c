from datetime import date

import pytest

from sitemapkit.settings.metadata import read_metadata


def read(typed):
    metadata = read_metadata(typed)
    return metadata, list(metadata.mistakes)


@pytest.mark.parametrize(
    "typed",
    [
        *({"sitemap": off} for off in (False, "no", "False", " OFF ", "ｎｏ.", '"false"', 0)),
        {"Sitemap-Exclude": "Yes"},
        {"SITEMAP": {"Exclude": True}},
        {"sitemap": '{"exclude": true}'},
        {"sitemap": ["", "exclude: true"]},
    ],
)
def test_every_way_to_leave_a_page_out(typed):
    metadata, complaints = read(typed)
    assert metadata.exclude is True
    assert complaints == []


def test_a_bad_value_costs_only_its_field():
    metadata, complaints = read(
        {"sitemap": {"priority": "high", "changefreq": "Weekly", "lastmd": "x"}, "date": "1/2/2024"}
    )
    assert metadata.priority is None
    assert metadata.changefreq == "weekly"
    assert metadata.published is None
    assert complaints == [
        "sitemap.priority: 'high' is not a number",
        "sitemap.lastmd: there is no such field (did you mean `lastmod`?)",
    ]


@pytest.mark.parametrize("value", ["flase", "", 7])
def test_an_unreadable_switch_is_reported(value):
    assert read({"sitemap": value})[1][0].startswith("sitemap: ")


def test_common_keys():
    metadata, _ = read({"Date": {"created": date(2023, 1, 1), "updated": "2024-01-01"}, "lang": False})
    assert metadata.published == date(2023, 1, 1)
    assert metadata.modified == date(2024, 1, 1)
    assert metadata.language == "no"


def test_a_flat_video_equals_a_nested_one():
    nested = {"tags": ["a", "b"], "restriction": {"deny": ["us", False]}, "uploader": {"name": "N", "info": "/n"}}
    flat = {"tag": "a, b", "restriction": "deny US NO", "uploader": "N", "uploader_info": "/n"}
    expected = [{"tag": ["a", "b"], "restriction": "deny US NO", "uploader": "N", "uploader_info": "/n"}]
    assert read({"sitemap": {"videos": [nested]}})[0].videos == expected
    assert read({f"sitemap_video_{name}": value for name, value in flat.items()})[0].videos == expected


@pytest.mark.parametrize(
    "typed", ["a b.png, /c.png", ["a b.png", "/c.png"], "a b.png\n/c.png", '["a b.png", "/c.png"]']
)
def test_lists_of_images(typed):
    assert read({"sitemap_images": typed})[0].images == [{"url": "a b.png"}, {"url": "/c.png"}]
