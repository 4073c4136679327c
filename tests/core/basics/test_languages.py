import pytest

from sitemapkit.basics import languages


@pytest.mark.parametrize(
    ("typed", "code"),
    {
        "pt_BR": "pt-BR",
        "sr@latin": "sr-Latn",
        "en-UK": "en-GB",
        "zh_hans": "zh-Hans",
        "ZH-cn": "zh-CN",
        "tl": "tl",
        "fil": "tl",
        "no": "no",
        "iw": "he",
        "de_DE.UTF-8": "de-DE",
        "es-419": "es",
        "en-EU": "en",
    }.items(),
)
def test_codes_are_normalised(typed, code):
    assert languages.hreflang(typed).code == code


@pytest.mark.parametrize(("typed", "fix"), {"gr": "el", "jp": "ja", "cn": "zh", "kr": "ko", "yue": "zh"}.items())
def test_an_unusable_code_gets_its_likely_fix(typed, fix):
    with pytest.raises(ValueError, match=f"did you mean `{fix}`"):
        languages.hreflang(typed)


@pytest.mark.parametrize("typed", ["", "English", "x-private", "und", "en-", "é"])
def test_other_text_is_no_code(typed):
    with pytest.raises(ValueError, match="language code"):
        languages.hreflang(typed)


@pytest.mark.parametrize(
    ("typed", "code"), {"en-GB": "en", "zh": "zh-cn", "zh-Hant": "zh-tw", "zh_HK": "zh-tw"}.items()
)
def test_news_has_its_own_codes(typed, code):
    assert languages.news_language(typed) == code
