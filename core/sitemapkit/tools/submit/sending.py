"""What the engines share: batches by host, bounded retries, and the account of what was accepted."""

import json
import re
import time
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, quote_plus

from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from sitemapkit.basics import urls
from sitemapkit.basics.diagnostics import RequestError, counted
from sitemapkit.basics.network import Client, Reply, Request

ATTEMPTS = 4
LONGEST_WAIT = 60  # seconds

Say = Callable[[str], None]


@dataclass
class Verdict:
    """What happened to one batch."""

    message: str
    refused: list[str] = field(default_factory=list)
    room: int | None = None  # how many more the engine will take from this host, where that is limited


class Engine(ABC):
    """One service: how to ask it, and what its answers mean."""

    batch_size: int
    secret = ""  # never shown

    def group(self, url: str) -> str:
        """Return the name of an address's group. The addresses of one group may share a request."""
        return urls.root(url).rstrip("/")

    def objection(self, url: str) -> str | None:
        """Return why an address can't be sent at all, or None if it can."""
        return None

    def masked(self, text: str) -> str:
        """Return the text with stars in place of the secret."""
        if not self.secret:
            return text
        spellings = (self.secret, quote(self.secret, safe=""), quote_plus(self.secret))
        return re.sub("|".join(map(re.escape, spellings)), "***", text, flags=re.IGNORECASE)

    @abstractmethod
    def request(self, group: str, batch: list[str]) -> Request:
        """Return the request that sends one batch."""

    @abstractmethod
    def judge(self, reply: Reply, batch: list[str]) -> Verdict:
        """Say what a reply means for its batch."""


def json_object(reply: Reply) -> dict[str, Any]:
    """Return the JSON object in a reply. It is empty if the reply holds anything else."""
    try:
        answer = json.loads(reply.data)
    except (ValueError, RecursionError):
        return {}
    return answer if isinstance(answer, dict) else {}


def submit(addresses: list[str], engine: Engine, say: Say, *, dry_run: bool = False) -> Iterator[str]:
    """Send the addresses, and yield each that was not accepted."""

    def tell(message: str) -> None:
        say(engine.masked(message))

    groups: dict[str, list[str]] = defaultdict(list)
    unfit: dict[str, list[str]] = defaultdict(list)
    for url in addresses:
        objection = engine.objection(url)
        if objection:
            unfit[objection].append(url)
        else:
            groups[engine.group(url)].append(url)
    for objection, refused in unfit.items():
        tell(f"{counted(len(refused), 'address', 'addresses')} not sent: {objection}")
        yield from refused
    client = Client()
    for group, waiting in groups.items():
        size = engine.batch_size
        while waiting and size:
            batch, waiting = waiting[:size], waiting[size:]
            verdict = Verdict("would be sent.") if dry_run else _send(client, engine, group, batch, tell)
            tell(f"{group}, {counted(len(batch), 'address', 'addresses')}: {verdict.message}")
            yield from verdict.refused
            size = engine.batch_size if verdict.room is None else min(verdict.room, engine.batch_size)
        yield from waiting


def _send(client: Client, engine: Engine, group: str, batch: list[str], tell: Say) -> Verdict:
    """Send one batch, and again while the service is busy."""
    for attempt in range(1, ATTEMPTS + 1):
        try:
            reply = client.send(engine.request(group, batch))
        except RequestError as error:
            return Verdict(str(error), batch, room=0)
        if reply.is_redirect:
            return Verdict(f"{reply.status}, a redirect, which is never followed. Check --endpoint.", batch, room=0)
        if reply.status != HTTPStatus.TOO_MANY_REQUESTS and reply.status < HTTPStatus.INTERNAL_SERVER_ERROR:
            return engine.judge(reply, batch)
        wait = _seconds_to_wait(reply, attempt)
        if wait > LONGEST_WAIT:
            message = f"{reply.status}, with a request to wait {wait:,.0f} seconds. Send again then."
            return Verdict(message, batch, room=0)
        if attempt < ATTEMPTS:
            tell(f"{group}: {reply.status}; trying again in {wait:.0f} s.")
            time.sleep(wait)
    cause = "too many requests" if reply.status == HTTPStatus.TOO_MANY_REQUESTS else "the service is failing"
    return Verdict(f"{reply.status}, {cause}. Send again in ten minutes.", batch, room=0)


def _seconds_to_wait(reply: Reply, attempt: int) -> float:
    try:
        return float(Retry().parse_retry_after(reply.headers["Retry-After"]))
    except (KeyError, InvalidHeader, ValueError, OverflowError):
        return 2.0 ** (attempt - 1)
