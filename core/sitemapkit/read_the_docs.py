"""What Read the Docs tells a build."""

import os

from sitemapkit import urls


def is_building() -> bool:
    """It serves a version's robots.txt at the host's root, in place of one that hides old versions."""
    return os.environ.get("READTHEDOCS", "").lower() == "true"


def is_pull_request() -> bool:
    return os.environ.get("READTHEDOCS_VERSION_TYPE") == "external"


def base_url() -> str | None:
    return urls.base_url(os.environ.get("READTHEDOCS_CANONICAL_URL", ""))
