import os

import pytest
import yaml

from support.sitemaps import BASE


@pytest.fixture
def host():
    return os.environ.get("MKDOCS_MODULE", "mkdocs")


@pytest.fixture
def configure(project):
    def write(files=None, plugins=(), options=None, **config):
        settings = {
            "site_name": "Site",
            "site_url": BASE,
            "theme": "mkdocs",
            "plugins": [*plugins, {"sitemapkit": options}],
            **config,
        }
        project.write({f"docs/{name}": text for name, text in (files or {}).items()})
        project.write({"mkdocs.yml": yaml.safe_dump(settings)})

    return write


@pytest.fixture
def build(project, configure, host):
    def run(*arguments, flags=("--strict",), status=0, variables=None, **more):
        configure(*arguments, **more)
        return project.run(host, "build", "-f", "mkdocs.yml", *flags, status=status, **(variables or {})).output

    return run
