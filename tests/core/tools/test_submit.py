"""The servers here enforce each service's documented rules."""

import json
from urllib.parse import urlsplit

import pytest

from support.sitemaps import BASE

KEY, TOKEN = "0123456789abcdef", "s3cr3t/T0ken"


def indexnow(request):
    body = json.loads(request.body)
    if request.headers["Content-Type"] != "application/json; charset=utf-8" or len(body["urlList"]) > 10_000:
        return 400, ""
    scope = body.get("keyLocation", f"//{body['host']}/").rpartition("/")[0].partition("//")[2] + "/"
    if not all(url.partition("//")[2].startswith(scope) for url in body["urlList"]):
        return 422, ""
    return (200 if body["key"] == KEY else 403), ""


def baidu(quota):
    def answer(request):
        nonlocal quota
        query, sent = (
            dict(pair.split("=") for pair in urlsplit(request.path).query.split("&")),
            request.body.decode().split(),
        )
        if query["token"] != "s3cr3t%2FT0ken":
            return 401, json.dumps({"error": 401, "message": "token is not valid"})
        if query["site"] != BASE.rstrip("/") or len(sent) > min(quota, 2000):
            return 400, json.dumps({"error": 400, "message": "over quota" if len(sent) > quota else "site error"})
        invalid = [url for url in sent if "invalid" in url]
        quota -= len(sent) - len(invalid)
        return 200, json.dumps({"success": len(sent) - len(invalid), "remain": quota, "not_valid": invalid})

    return answer


@pytest.fixture
def submit(project, server):
    def run(route, addresses, *flags, status=0, path="/"):
        server.routes = {path: route}
        listed = addresses if isinstance(addresses, bytes) else "\n".join(addresses).encode()
        secrets = {"INDEXNOW_KEY": KEY, "BAIDU_TOKEN": TOKEN, "GOOGLE_ACCESS_TOKEN": TOKEN}
        done = project.invoke("submit", "-", "--endpoint", server.url, *flags, stdin=listed, status=status, **secrets)
        assert "s3cr3t" not in done.output
        return done

    return run


def pages(count):
    return [f"{BASE}p{n}" for n in range(count)]


def test_batches_of_ten_thousand_for_each_host(submit, server):
    assert submit(indexnow, [*pages(10_001), "https://ar.example.org/", "http://example.org/"]).stdout == ""
    bodies = [json.loads(request.body) for request in server.requests]
    assert [(body["host"], len(body["urlList"])) for body in bodies] == [
        ("example.org", 10_000),
        ("example.org", 2),
        ("ar.example.org", 1),
    ]


def test_a_key_below_the_root_covers_only_its_folder(submit, server):
    done = submit(indexnow, [f"{BASE}docs/a", f"{BASE}docs2/b"], "--key-location", f"{BASE}docs/", status=1)
    assert done.stdout == f"{BASE}docs2/b\n"
    assert json.loads(server.requests[0].body)["keyLocation"] == f"{BASE}docs/{KEY}.txt"


@pytest.mark.parametrize(
    ("status", "wait", "requests", "words"),
    [
        *((400, 0, 1, "malformed"), (403, 0, 1, "key is not valid"), (422, 0, 1, "don't belong"), (413, 0, 1, "413")),
        *(
            (429, 0, 4, "too many"),
            (503, 0, 4, "failing"),
            (429, 3600, 1, "3,600 seconds"),
            (307, 0, 1, "never followed"),
        ),
    ],
)
def test_each_status_is_explained_and_few_are_retried(submit, server, status, wait, requests, words):
    done = submit((status, "", {"Retry-After": wait, "Location": "/"}), pages(2), status=1)
    assert done.stdout.split() == pages(2)
    assert len(server.requests) == requests
    assert words in done.stderr


def test_a_partial_failure_prints_exactly_what_to_send_again(submit, server):
    done = submit(lambda _: (202 if len(server.requests) == 1 else 403, ""), pages(20_001), status=1)
    assert done.stdout.split() == pages(20_001)[10_000:]
    assert len(server.requests) == 2


def test_nothing_is_sent_for_an_empty_list_a_dry_run_or_a_bad_line(submit, server):
    submit(indexnow, ["", "# nothing"])
    assert submit(indexnow, pages(2), "--dry-run").stdout.split() == pages(2)
    assert "line 2" in submit(indexnow, [BASE, "example.org/a"], status=2).stderr
    assert server.requests == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_lists_as_people_save_them(submit, server, encoding):
    submit(indexnow, f' {BASE}é \r\n\r\n"{BASE}%C3%A9"\r\n'.encode(encoding))
    assert json.loads(server.requests[0].body)["urlList"] == [f"{BASE}%C3%A9"]


def test_baidu_gets_batches_within_its_quota(submit, server):
    done = submit(baidu(2004), [f"{BASE}invalid", *pages(2010)], "--engine", "baidu", status=1)
    assert [len(request.body.split()) for request in server.requests] == [2000, 5]
    assert done.stdout.split() == [f"{BASE}invalid", *pages(2010)[2004:]]


@pytest.mark.parametrize(
    "route",
    [
        baidu(0),
        lambda request: (400, json.dumps({"message": f"{request.path} {TOKEN}"})),
        lambda request: (302, "", {"Location": request.path}),
        (200, "<html>A captive portal"),
        (200, "{}", {"Content-Length": 99}),
    ],
)
def test_no_failure_shows_or_forwards_baidus_token(submit, server, route):
    assert submit(route, pages(1), "--engine", "baidu", status=1).stdout.split() == pages(1)
    assert len(server.requests) == 1


def test_a_key_that_is_not_yet_verified_means_wait(submit):
    done = submit((403, '{"errorCode": "SiteVerificationNotCompleted"}'), pages(2), status=1)
    assert "Wait, then send" in done.stderr
    assert done.stdout.split() == pages(2)


GOOGLE = ("--engine", "google", "--property", "sc-domain:example.org")
SITEMAPS = [f"{BASE}sitemap.xml", f"{BASE}sitemap-news.xml"]
GOOGLE_PATH = f"/sites/sc-domain:example.org/sitemaps/{SITEMAPS[0]}"


def test_google_gets_one_put_for_a_sitemap(submit, server):
    submit((204, ""), SITEMAPS[:1], *GOOGLE, path=GOOGLE_PATH)
    (request,) = server.requests
    assert request.method == "PUT"
    assert request.path == "/sites/sc-domain%3Aexample.org/sitemaps/https%3A%2F%2Fexample.org%2Fsitemap.xml"
    assert request.headers["Authorization"] == f"Bearer {TOKEN}"
    assert request.headers["Content-Length"] == "0"


@pytest.mark.parametrize(
    ("status", "said", "words"),
    [
        (401, f"Invalid Credentials {TOKEN}", "has expired"),
        (403, "User does not have sufficient permission for site", "no right to this property"),
        (403, "Request had insufficient authentication scopes.", "lacks the scope"),
        (403, "The API has not been used in project 1 before or it is disabled.", "API is off"),
        (403, "The API requires a quota project, which is not set by default.", "service account's token"),
        (404, "", "does not know this property"),
        (307, "", "never followed"),
    ],
)
def test_each_refusal_by_google_is_explained_and_ends_the_work(submit, server, status, said, words):
    route = status, json.dumps({"error": {"message": said}}), {"Location": "/"}
    done = submit(route, SITEMAPS, *GOOGLE, status=1, path=GOOGLE_PATH)
    assert words in done.stderr
    assert done.stdout.split() == SITEMAPS
    assert len(server.requests) == 1


def test_pages_are_not_sent_to_google(submit, server):
    done = submit((204, ""), [BASE, f"{BASE}about-sitemaps/", f"{BASE}a.html"], *GOOGLE, status=1)
    assert "sitemaps, not pages" in done.stderr
    assert server.requests == []


@pytest.mark.parametrize(
    ("flags", "words"), [(GOOGLE[:2], "Give --property"), ((*GOOGLE, "--key", f"{TOKEN}\nmore"), "nothing else in it")]
)
def test_google_needs_a_property_and_a_clean_token(submit, flags, words):
    assert words in submit((204, ""), SITEMAPS, *flags, status=2).stderr
