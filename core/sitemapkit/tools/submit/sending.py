"""What the engines share: batches by host, bounded retries, and the account of what was accepted."""

import time
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from http import HTTPStatus

from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from sitemapkit.basics import urls
from sitemapkit.basics.diagnostics import SitemapError, counted
from sitemapkit.basics.network import Client, Reply

ATTEMPTS = 4
LONGEST_WAIT = 60  # seconds

Say = Callable[[str], None]


@dataclass
class Verdict:
    """What became of one batch."""

    message: str
    refused: list[str] = field(default_factory=list)
    room: int | None = None  # how many more the engine will take from this host, where that is limited


class Engine(ABC):
    batch_size: int

    def group(self, url: str) -> str:
        """The addresses of one group may share a request."""
        return urls.root(url).rstrip("/")

    def objection(self, url: str) -> str | None:
        """Why an address can't be sent at all."""
        return None

    def masked(self, text: str) -> str:
        """Text less any secret."""
        return text

    @abstractmethod
    def request(self, group: str, batch: list[str]) -> tuple[str, bytes, str]:
        """The address, body and content type to post."""

    @abstractmethod
    def judge(self, reply: Reply, batch: list[str]) -> Verdict: ...


def submit(addresses: list[str], engine: Engine, say: Say, *, dry_run: bool = False) -> Iterator[str]:
    """Send the addresses, and yield each that was not accepted."""

    def tell(message: str) -> None:
        say(engine.masked(message))

    groups: dict[str, list[str]] = defaultdict(list)
    unfit: dict[str, list[str]] = defaultdict(list)
    for url in addresses:
        (unfit[objection] if (objection := engine.objection(url)) else groups[engine.group(url)]).append(url)
    for objection, refused in unfit.items():
        tell(f"{counted(len(refused), 'address', 'addresses')} not sent: {objection}")
        yield from refused
    client = Client()
    for group, waiting in groups.items():
        room = None
        while waiting and room != 0:
            batch = waiting[: min(room or engine.batch_size, engine.batch_size)]
            del waiting[: len(batch)]
            verdict = Verdict("would be sent.") if dry_run else _send(client, engine, group, batch, tell)
            tell(f"{group}, {counted(len(batch), 'address', 'addresses')}: {verdict.message}")
            room = verdict.room
            yield from verdict.refused
        yield from waiting


def _send(client: Client, engine: Engine, group: str, batch: list[str], tell: Say) -> Verdict:
    for attempt in range(1, ATTEMPTS + 1):
        try:
            reply = client.request(*engine.request(group, batch))
        except SitemapError as error:
            return Verdict(str(error), batch, room=0)
        is_passing = reply.status == HTTPStatus.TOO_MANY_REQUESTS or reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR
        if not is_passing or attempt == ATTEMPTS:
            break
        if (wait := _wait(reply, attempt)) > LONGEST_WAIT:
            return Verdict(
                f"{reply.status}, with a request to wait {wait:,.0f} seconds. Send again then.", batch, room=0
            )
        tell(f"{group}: {reply.status}; trying again in {wait:.0f} s.")
        time.sleep(wait)
    if reply.status // 100 == 3:
        return Verdict(f"{reply.status}, a redirect, which is never followed. Check --endpoint.", batch, room=0)
    if is_passing:
        cause = "too many requests" if reply.status == HTTPStatus.TOO_MANY_REQUESTS else "the service is failing"
        return Verdict(f"{reply.status}, {cause}. Send again in ten minutes.", batch, room=0)
    return engine.judge(reply, batch)


def _wait(reply: Reply, attempt: int) -> float:
    try:
        return Retry().parse_retry_after(reply.headers["Retry-After"])
    except (KeyError, InvalidHeader):
        return 2.0 ** (attempt - 1)
