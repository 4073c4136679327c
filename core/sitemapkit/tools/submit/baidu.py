"""Baidu's push interface."""

import json
import re
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl, quote, quote_plus

from sitemapkit.basics.diagnostics import SitemapError
from sitemapkit.basics.network import Reply
from sitemapkit.tools.submit.sending import Engine, Verdict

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
        self._token = (token or self._given.get("token", "")).strip()
        if not self._token:
            raise SitemapError("Give Baidu's token as BAIDU_TOKEN or --key.")

    def masked(self, text: str) -> str:
        spellings = (self._token, quote(self._token, safe=""), quote_plus(self._token))
        return re.sub("|".join(map(re.escape, spellings)), "***", text, flags=re.IGNORECASE)

    def request(self, group: str, batch: list[str]) -> tuple[str, bytes, str]:
        # Baidu refuses a percent-encoded site.
        query = f"site={self._given.get('site', group)}&token={quote(self._token, safe='')}"
        return f"{self._endpoint}?{query}", "\n".join(batch).encode(), "text/plain"

    def judge(self, reply: Reply, batch: list[str]) -> Verdict:
        answer = _answer(reply)
        if reply.status != HTTPStatus.OK or not isinstance(answer.get("success"), int):
            said = self.masked(str(answer.get("message", "no explanation")))
            return Verdict(
                f"{reply.status}, {said!r:.200}: {_REFUSALS.get(said, 'nothing was accepted.')}", batch, room=0
            )
        taken, remain = answer["success"], answer.get("remain")
        room = max(remain, 0) if isinstance(remain, int) else None
        rejects = {
            cause: set(map(str, named)) for key, cause in _REJECTS.items() if isinstance(named := answer.get(key), list)
        }
        notes = [f"{taken:,} accepted", *(f"{len(named):,} {cause}" for cause, named in rejects.items() if named)]
        rejected = set().union(*rejects.values())
        accepted = [url for url in batch if url not in rejected]
        if taken < len(accepted):
            # A quota runs out in order. Otherwise Baidu does not say which it took, so none is sure.
            accepted = accepted[:taken] if room == 0 else []
            notes.append("the rest are over quota" if room == 0 else "Baidu does not say which")
        notes += [] if room is None else [f"today's quota has {room:,} left"]
        sure = set(accepted)
        return Verdict("; ".join(notes) + ".", [url for url in batch if url not in sure], room)


def _answer(reply: Reply) -> dict[str, Any]:
    try:
        answer = json.loads(reply.data)
    except (ValueError, RecursionError):
        return {}
    return answer if isinstance(answer, dict) else {}
