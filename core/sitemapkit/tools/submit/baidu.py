"""Baidu's push interface."""

from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl, quote

from sitemapkit.basics.diagnostics import SitemapError
from sitemapkit.basics.network import Reply, Request
from sitemapkit.tools.submit.sending import Engine, Verdict, json_object

ENDPOINT = "http://data.zz.baidu.com/urls"

_REFUSALS = {
    "over quota": "that is more than today's quota allows. Send fewer, or the rest tomorrow.",
    "site error": "the site is not verified with Baidu under this scheme and host.",
    "token is not valid": "the token is wrong for this site. Check BAIDU_TOKEN.",
    "empty content": "Baidu found no addresses in the request.",
}
_REJECTS = {"not_same_site": "not on the verified site", "not_valid": "not valid"}


class Baidu(Engine):
    batch_size = 2000

    def __init__(self, token: str | None, endpoint: str | None) -> None:
        # Baidu's console shows the endpoint with the site and the token already in it.
        self._endpoint, _, query = (endpoint or ENDPOINT).partition("?")
        self._given = dict(parse_qsl(query))
        self.secret = (token or self._given.get("token", "")).strip()
        if not self.secret:
            raise SitemapError("Give Baidu's token as BAIDU_TOKEN or --key.")

    def request(self, group: str, batch: list[str]) -> Request:
        # Baidu refuses a percent-encoded site.
        query = f"site={self._given.get('site', group)}&token={quote(self.secret, safe='')}"
        return Request(f"{self._endpoint}?{query}", "POST", "\n".join(batch).encode(), {"Content-Type": "text/plain"})

    def judge(self, reply: Reply, batch: list[str]) -> Verdict:
        answer = json_object(reply)
        if reply.status == HTTPStatus.OK and isinstance(answer.get("success"), int):
            return _judge_success(answer, batch)
        said = self.masked(str(answer.get("message", "no explanation")))
        meaning = _REFUSALS.get(said, "nothing was accepted.")
        return Verdict(f"{reply.status}, {said!r:.200}: {meaning}", batch, room=0)


def _judge_success(answer: dict[str, Any], batch: list[str]) -> Verdict:
    """Work out which addresses were accepted. Baidu gives their number, and names only some of the others."""
    taken, remain = answer["success"], answer.get("remain")
    room = max(remain, 0) if isinstance(remain, int) else None
    notes = [f"{taken:,} accepted"]
    rejected: set[str] = set()
    for key, cause in _REJECTS.items():
        named = answer.get(key)
        if named and isinstance(named, list):
            rejected.update(map(str, named))
            notes.append(f"{len(named):,} {cause}")
    accepted = [url for url in batch if url not in rejected]
    if taken < len(accepted) and room == 0:
        # A quota is used up in order.
        accepted = accepted[:taken]
        notes.append("the rest are over quota")
    elif taken < len(accepted):
        accepted = []
        notes.append("Baidu does not say which")
    if room is not None:
        notes.append(f"today's quota has {room:,} left")
    sure = set(accepted)
    return Verdict("; ".join(notes) + ".", [url for url in batch if url not in sure], room)
