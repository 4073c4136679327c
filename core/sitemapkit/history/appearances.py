"""When a page came to its present address. A link that the generator made to it can't be older."""

from collections import defaultdict
from datetime import datetime
from functools import lru_cache
from posixpath import basename

from sitemapkit.history.changes import Change
from sitemapkit.history.log import Commit
from sitemapkit.history.text import link_key
from sitemapkit.history.workspace import Tracked


def appearance(source: Tracked, address: str, since: datetime | None) -> Change | None:
    """Return the commit that gave a source its address, if that came after `since` and the address follows the path.

    A move of the whole site, and a change of markup such as a.rst to a.md, keep the address.
    """
    repository, path, start = source.repository, source.path, 0
    while _is_served_at(path, address):
        addition = next((edit for edit in repository.log.edits(path, start, since) if edit.before is None), None)
        if addition is None or addition.commit.name in repository.ignore_list.values():
            return None
        deleted = _deleted_by_name(addition.commit).get(basename(address), ())
        earlier = next((old for old in deleted if _is_served_at(old, address)), None)
        if earlier is None:
            return Change(addition.commit, Tracked(repository, path), is_arrival=True)
        path, start = earlier, addition.commit.position + 1
    return None


# A move of the whole site is one commit, which every link asks about.
@lru_cache(16)
def _deleted_by_name(commit: Commit) -> dict[str, list[str]]:
    """Return the paths that a commit deletes, by the last part of their address."""
    deleted = defaultdict(list)
    for edit in commit.edits:
        if edit.after is None:
            deleted[basename(link_key(edit.path))].append(edit.path)
    return deleted


def _is_served_at(path: str, address: str) -> bool:
    return f"/{link_key(path)}".endswith(f"/{address}")
