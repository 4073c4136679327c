import pytest

from sitemapkit import Entry, write
from support.project import codes
from support.sitemaps import BASE

OURS = f"# sitemapkit (sitemap): begin\nSitemap: {BASE}sitemap.xml\n# sitemapkit (sitemap): end\n".encode()


@pytest.mark.parametrize(
    ("theirs", "added"),
    [
        (b"", OURS),
        (b"User-agent: *\nDisallow: /a", b"\n" + OURS),
        (b"\xef\xbb\xbfUser-agent: *\r\n", OURS.replace(b"\n", b"\r\n")),
        (b"# caf\xe9\nSitemap: https://example.org/other.xml\n", OURS),
        (b"\xef\xbb\xbf  SITEMAP :https://example.org/sitemap.xml # mine\n", b""),
    ],
)
def test_the_users_bytes_are_kept_and_our_line_stands_once(tmp_path, theirs, added):
    (tmp_path / "robots.txt").write_bytes(theirs)
    for _ in range(2):
        write([Entry(BASE)], tmp_path, base_url=BASE)
    assert (tmp_path / "robots.txt").read_bytes() == theirs + added


def test_our_lines_follow_the_base_url_and_go_when_turned_off(tmp_path):
    (tmp_path / "robots.txt").write_bytes(b"# mine\n")
    write([Entry("a")], tmp_path, base_url="https://staging.example.org/")
    write([Entry("a")], tmp_path, base_url=BASE)
    assert (tmp_path / "robots.txt").read_bytes() == b"# mine\n" + OURS
    write([Entry("a")], tmp_path, base_url=BASE, robots=False)
    assert (tmp_path / "robots.txt").read_bytes() == b"# mine\n"


def test_utf16_is_reported_and_left_alone(tmp_path):
    (tmp_path / "robots.txt").write_text("User-agent: *", "utf-16")
    assert codes(write([Entry(BASE)], tmp_path, base_url=BASE)) == ["robots-unreadable"]
    assert (tmp_path / "robots.txt").read_text("utf-16") == "User-agent: *"


def test_below_the_root_a_notice_gives_the_line(tmp_path):
    result = write([Entry("a")], tmp_path, base_url=f"{BASE}docs/", indexnow_key=12345678)
    assert codes(result) == ["key-location", "robots-elsewhere"]
    assert f"`Sitemap: {BASE}docs/sitemap.xml`" in str(result.diagnostics[1])
    assert (tmp_path / "12345678.txt").read_text() == "12345678"
    assert not (tmp_path / "robots.txt").exists()


def test_none_is_created_on_read_the_docs(tmp_path, monkeypatch):
    monkeypatch.setenv("READTHEDOCS", "True")
    write([Entry(BASE)], tmp_path, base_url=BASE)
    assert not (tmp_path / "robots.txt").exists()
