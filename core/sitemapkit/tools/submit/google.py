"""Google's Search Console API, which takes the addresses of sitemaps."""

import re
from urllib.parse import quote

from sitemapkit.basics import urls
from sitemapkit.basics.diagnostics import SitemapError
from sitemapkit.basics.network import Reply, Request
from sitemapkit.tools.submit.sending import Engine, Verdict, json_object

ENDPOINT = "https://searchconsole.googleapis.com/webmasters/v3"
SCOPE = "https://www.googleapis.com/auth/webmasters"

_TOKEN = re.compile(r"[!-~]+")
_DOMAIN_PROPERTY = re.compile(r"sc-domain:[\w.-]+")
_SITEMAP_PATH = re.compile(r"\.(xml|gz|txt|atom|rss)(\?|$)|(sitemap|feed|rss|atom)(/?$|\.php|\?)", re.IGNORECASE)

_REFUSED = {
    400: "Google can't use this sitemap's address. It must lie inside the property.",
    401: "the token is wrong or has expired; one lasts an hour. Put a new one in GOOGLE_ACCESS_TOKEN.",
    403: "the token's account has no right to this property. Add it as a full user in Search Console, "
    "and spell --property exactly as it is there.",
    404: "Google does not know this property. Spell --property exactly as it is in Search Console.",
}
# A 403 has other causes too, which only the words of Google's message tell apart.
_FORBIDDEN = {
    "scope": f"the token lacks the scope {SCOPE}. Make a new token with that scope.",
    "quota project": "this is a person's token, which needs a quota project. Use a service account's token.",
    "disabled": "the Search Console API is off. Turn it on in the account's Google Cloud project.",
}


class Google(Engine):
    batch_size = 1

    def __init__(self, token: str | None, site_property: str | None, endpoint: str | None) -> None:
        self.secret = (token or "").strip()
        if not _TOKEN.fullmatch(self.secret):
            raise SitemapError("Give an access token for Google as GOOGLE_ACCESS_TOKEN, with nothing else in it.")
        self._property = _read_property(site_property or "")
        self._endpoint = (endpoint or ENDPOINT).rstrip("/")

    def group(self, url: str) -> str:
        return self._property

    def objection(self, url: str) -> str | None:
        # Search Console would keep each page as a broken sitemap, to be removed by hand.
        if _SITEMAP_PATH.search(url.removeprefix(urls.root(url))):
            return None
        return "Google takes sitemaps, not pages. Give an address such as https://example.org/sitemap.xml."

    def request(self, group: str, batch: list[str]) -> Request:
        url = f"{self._endpoint}/sites/{quote(group, safe='')}/sitemaps/{quote(batch[0], safe='')}"
        return Request(url, "PUT", headers={"Authorization": f"Bearer {self.secret}"})

    def judge(self, reply: Reply, batch: list[str]) -> Verdict:
        if reply.status // 100 == 2:
            return Verdict(f"{reply.status}, accepted {batch[0]}")
        error = json_object(reply).get("error")
        said = self.masked(str(error.get("message", ""))) if isinstance(error, dict) else ""
        quoted = f" Google says: {said!r:.400}" if said else ""
        # Only a 400 concerns one sitemap alone.
        room = None if reply.status == 400 else 0
        return Verdict(f"{reply.status}, {_meaning(reply.status, said)}{quoted}", batch, room)


def _read_property(typed: str) -> str:
    site_property = typed.lower() if _DOMAIN_PROPERTY.fullmatch(typed.lower()) else urls.base_url(typed)
    if not site_property:
        raise SitemapError("Give --property as Search Console has it: https://example.org/ or sc-domain:example.org.")
    return site_property


def _meaning(status: int, said: str) -> str:
    if status == 403:
        for words, meaning in _FORBIDDEN.items():
            if words in said.lower():
                return meaning
    return _REFUSED.get(status, "an answer that this API does not define. Check --endpoint.")
