"""The one way out to the network, which only `check`, `diff` and `submit` take."""

import time
from dataclasses import dataclass
from importlib.metadata import version

import urllib3

from sitemapkit.basics import limits
from sitemapkit.basics.diagnostics import RequestError

_CHUNK = 1 << 16


@dataclass(slots=True)
class Reply:
    status: int
    headers: urllib3.HTTPHeaderDict
    data: bytes


class Client:
    """Follows no redirect and repeats no request: its callers decide where a request may go."""

    def __init__(self) -> None:
        timeout = urllib3.Timeout(connect=limits.SILENCE_SECONDS, read=limits.SILENCE_SECONDS)
        self._pool = urllib3.PoolManager(timeout=timeout, retries=False)
        self._headers = {"User-Agent": f"sitemapkit/{version('sitemapkit')}"}

    def request(self, url: str, body: bytes | None = None, content_type: str | None = None) -> Reply:
        """GET, or POST if there is a body. Errors never show the query, which may hold a secret."""
        where = url.partition("?")[0]
        headers = self._headers | ({"Content-Type": content_type} if content_type else {})
        deadline = time.monotonic() + limits.REQUEST_SECONDS
        try:
            method = "GET" if body is None else "POST"
            with self._pool.request(
                method, url, body=body, headers=headers, redirect=False, preload_content=False
            ) as reply:
                data = bytearray()
                while chunk := reply.read1(_CHUNK, decode_content=False):
                    data += chunk
                    limits.refuse_oversize(len(data), where)
                    if time.monotonic() > deadline:
                        raise RequestError(f"{where}: the answer took over {limits.REQUEST_SECONDS} seconds.")
                if reply.length_remaining:
                    raise RequestError(f"{where}: the answer broke off. Try again.")
                return Reply(reply.status, reply.headers, bytes(data))
        except urllib3.exceptions.HTTPError as error:
            raise RequestError(f"{where}: no answer ({_cause(error)}). Check the address and the network.") from None


def _cause(error: Exception) -> str:
    if isinstance(error.__cause__, OSError) and error.__cause__.strerror:
        return error.__cause__.strerror
    if isinstance(error, urllib3.exceptions.TimeoutError):
        return f"silent for {limits.SILENCE_SECONDS} seconds"
    return str(error) if isinstance(error, urllib3.exceptions.SSLError) else "the connection broke"
