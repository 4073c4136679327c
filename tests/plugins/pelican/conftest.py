import pytest

SETTINGS = """
SITEURL = "https://example.org"; PATH = "content"; OUTPUT_PATH = "site"; TIMEZONE = "UTC"; THEME = "simple"
PLUGINS = ["sitemapkit"]; DIRECT_TEMPLATES = ["index"]; AUTHOR_SAVE_AS = CATEGORY_SAVE_AS = ""
DEFAULT_METADATA = {"category": "misc"}
FEED_ALL_ATOM = CATEGORY_FEED_ATOM = TRANSLATION_FEED_ATOM = AUTHOR_FEED_ATOM = AUTHOR_FEED_RSS = None
"""


@pytest.fixture
def configure(project):
    def write(files, settings="", folder="."):
        project.write({f"{folder}/pelicanconf.py": SETTINGS + settings})
        project.write({f"{folder}/content/{name}": text for name, text in files.items()})

    return write


@pytest.fixture
def build(project, configure):
    def run(files, settings="", status=0):
        configure(files, settings)
        return project.run("pelican", "--fatal", "warnings", status=status).output

    return run
