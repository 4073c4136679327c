import json
import re
import runpy
import tomllib

import jsonschema
import pytest

from sitemapkit import Options
from sitemapkit.settings.declaring import declarations
from support.project import ROOT, typed
from support.sitemaps import BASE, listed

DOCS = ROOT / "docs"


def example(page, language="python"):
    return re.search(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_generated_pages_are_current():
    for name, text in runpy.run_path(str(DOCS / "generate.py"))["generated"]().items():
        assert (DOCS / name).read_text("utf-8") == text, "run python docs/generate.py"


def test_the_schema_takes_every_example_and_refuses_mistakes():
    schema = json.loads((DOCS / "options.schema.json").read_bytes())
    examples = {name: declared.example for name, declared in declarations(Options).items() if declared.example}
    for settings in (examples, tomllib.loads(example("command.md", "toml"))):
        jsonschema.validate(settings, schema)
    for mistake in ({"exclud": []}, {"max_urls": 60_000}, {"rules": [{"match": "a", "priority": 2}]}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(mistake, schema)


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub("[.`]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_python_example(project):
    exec(example("python.md"), {})
    assert listed("public")["/products/2/"] == {"lastmod": "2024-03-05", "images": ["/photos/2.jpg"]}


def test_the_hook_example(project):
    project.write({"hooks.py": example("pages.md")})
    project.generate({"a.html": "<p>A", "b.html": typed(audience="staff")}, hook="hooks.py:adjust")
    assert list(project.listed()) == ["/a.html"]


def test_the_fourth_adapter(project):
    project.write(
        {"site.toml": f"url = '{BASE}'\nsitemap.exclude = 'c.toml'", "adapter.py": example("architecture.md")}
    )
    for name, source in {"a": "date = 2024-03-05", "b": "draft = true", "c": ""}.items():
        project.write({f"pages/{name}.toml": source, f"public/{name}.html": "<p>Text"})
    runpy.run_path("adapter.py")["after_build"](project.folder / "site.toml")
    assert listed("public") == {"/a.html": {"lastmod": "2024-03-05"}}
