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
    def run(route, addresses, *flags, status=0):
        server.routes = {"/": route}
        listed = addresses if isinstance(addresses, bytes) else "\n".join(addresses).encode()
        secrets = {"INDEXNOW_KEY": KEY, "BAIDU_TOKEN": TOKEN}
        done = project.command("submit", "-", "--endpoint", server.url, *flags, stdin=listed, status=status, **secrets)
        assert "s3cr3t" not in done.output
        return done

    return run


def pages(count):
    return [f"{BASE}p{n}" for n in range(count)]


def test_batches_of_ten_thousand_for_each_host(submit, server):
    assert submit(indexnow, [*pages(10_001), "https://ar.example.org/", "http://example.org/"]).stdout == ""
    bodies = [json.loads(request.body) for request in server.requests]
    assert [(it["host"], len(it["urlList"])) for it in bodies] == [
        ("example.org", 10_000),
        ("example.org", 2),
        ("ar.example.org", 1),
    ]


def test_a_key_below_the_root_covers_only_its_folder(submit, server):
    done = submit(indexnow, [f"{BASE}docs/a", f"{BASE}docs2/b"], "--key-location", f"{BASE}docs/", status=1)
    assert (done.stdout, json.loads(server.requests[0].body)["keyLocation"]) == (
        f"{BASE}docs2/b\n",
        f"{BASE}docs/{KEY}.txt",
    )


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
    assert (done.stdout.split(), len(server.requests), words in done.stderr) == (pages(2), requests, True)


def test_a_partial_failure_prints_exactly_what_to_send_again(submit, server):
    done = submit(lambda _: (202 if len(server.requests) == 1 else 403, ""), pages(20_001), status=1)
    assert (done.stdout.split(), len(server.requests)) == (pages(20_001)[10_000:], 2)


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
