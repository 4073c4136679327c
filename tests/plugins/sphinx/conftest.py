import pytest


@pytest.fixture
def build(project):
    def run(files=None, conf=None, flags=(), out="site", status=0, **variables):
        if conf is not None or not (project.folder / "src/conf.py").exists():
            start = "project = 'Site'; html_baseurl = 'https://example.org/'; extensions = ['sitemapkit']\n"
            project.write({"src/conf.py": start + (conf or "")})
        if not (project.folder / "src/index.rst").exists():
            project.write({"src/index.rst": "Home\n====\n"})
        project.write({f"src/{name}": text for name, text in (files or {}).items()})
        arguments = ("-W", "--keep-going", "-d", f"doctrees/{out}", *flags, "src", out)
        return project.run("sphinx", *arguments, status=status, **variables).output

    return run
