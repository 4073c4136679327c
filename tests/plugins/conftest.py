from typing import NamedTuple

import pytest

from support.project import Project
from support.sitemaps import column


class Built(NamedTuple):
    project: Project
    output: str

    @property
    def listed(self):
        return self.project.listed()

    @property
    def days(self):
        return {loc: lastmod[:10] for loc, lastmod in column(self.listed, "lastmod").items()}


@pytest.fixture(scope="module")
def finished_builds():
    return []


@pytest.fixture
def built(request, project, finished_builds):
    """The result of the module's `shared_build` fixture. Hosts are slow, so it runs only for the first test."""
    if not finished_builds:
        finished_builds.append(Built(project, request.getfixturevalue("shared_build")))
    return finished_builds[0]
