from datetime import date, datetime, timedelta, timezone

import pytest

from sitemapkit.basics import values

MARCH_5 = date(2024, 3, 5)
AT_TWO = datetime(2024, 3, 5, 14)


@pytest.mark.parametrize(
    ("typed", "moment"),
    [
        *((text, MARCH_5) for text in ("2024-03-05", "5 March 2024", "Mar 5th, 2024", "2024/03/05", "2024.3.5")),
        *((text, MARCH_5) for text in (20240305, ' "2024-03-05" ', "2024年3月5日", "２０２４-03-05", "5-Mar-2024")),
        ("25/03/2024", date(2024, 3, 25)),
        ("03/25/2024", date(2024, 3, 25)),
        ("2024-03-05 14:00", AT_TWO),
        ("March 5, 2024 2pm", AT_TWO),
        ("5 March 2024 00:00", datetime(2024, 3, 5)),
        ("2024-03-05 14:00 GMT+2", AT_TWO.replace(tzinfo=timezone(timedelta(hours=2)))),
        ("Tue, 05 Mar 2024 14:00:00 GMT", AT_TWO.replace(tzinfo=timezone(timedelta(0)))),
    ],
)
def test_dates_as_people_type_them(typed, moment):
    read = values.moment(typed)
    assert read == moment
    assert type(read) is type(moment)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("05/03/2024", "ambiguous: write 2024-03-05 or 2024-05-03"),
        ("5.3.2024", "ambiguous"),
        *((text, "lacks a day") for text in ("2024", 2024, "March 2024", "5 March", "25/03/24", "14:00")),
        *(
            (text, "not a date")
            for text in ("soon", "2024-W10", "2024-13-45", "2024-03-05 14:00 JST", "2024-25-03", "9" * 40)
        ),
    ],
)
def test_a_date_is_never_guessed(typed, cause):
    with pytest.raises(ValueError, match=cause):
        values.moment(typed)


@pytest.mark.parametrize("typed", [205, "205", "3:25", "0:03:25", "PT3M25S", "3m25s", "3 min 25 sec", 205.0])
def test_durations(typed):
    assert values.duration(typed) == 205


@pytest.mark.parametrize("typed", [0, "9:00:00", "3:75", "long", True, "3.25", "1 2"])
def test_bad_durations(typed):
    with pytest.raises(ValueError, match=r"duration|between|text"):
        values.duration(typed)


@pytest.mark.parametrize("typed", ["nan", "inf", "-0.1", "1.5", True, "high"])
def test_bad_shares(typed):
    with pytest.raises(ValueError, match=r"number|between"):
        values.share(typed)


@pytest.mark.parametrize(
    "typed",
    [
        {"de": "https://a.example/x", "fr": "/y"},
        '{"de": "https://a.example/x", "fr": "/y"}',
        "{de: https://a.example/x, fr: /y}",
        "de: https://a.example/x, fr: /y",
        "de=https://a.example/x fr=/y",
        "de https://a.example/x\nfr /y",
        ["", "de: https://a.example/x", "fr: /y"],
        [{"de": "https://a.example/x"}, {"fr": "/y"}],
    ],
)
def test_mappings_as_each_reader_carries_them(typed):
    assert values.mapping(typed) == {"de": "https://a.example/x", "fr": "/y"}


@pytest.mark.parametrize("name", ["news", "Index", "merged", "12", "news-2", "../up", "a/b", ".hidden"])
def test_sections_that_collide_or_escape_are_refused(name):
    with pytest.raises(ValueError, match=r"collide|file's name"):
        values.section(name)
