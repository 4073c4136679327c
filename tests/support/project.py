"""A user's folder, in which real programs run."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

from sitemapkit import Options, Page, Site, generate
from sitemapkit.command.main import main
from support.sitemaps import BASE, listed

ROOT = Path(__file__).parents[2]
# A host's deprecation warning about our code fails the run.
_STRICT_IMPORTS = """
import runpy, sys, warnings
warnings.filterwarnings("error", module=r".*sitemapkit")
sys.argv = sys.argv[1:]
runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
"""


@dataclass
class Project:
    folder: Path

    @property
    def site(self):
        return self.folder / "site"

    def write(self, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def copy_example(self, host):
        built = shutil.ignore_patterns("site", "output", "_build", "*.mo")
        shutil.copytree(ROOT / "docs/examples" / host, self.folder, ignore=built, dirs_exist_ok=True)

    def listed(self, name="sitemap.xml", below="", base=BASE):
        return listed(self.site / below, name, base)

    def published(self):
        return {path.name: path.read_bytes() for path in self.site.glob("sitemap*")}

    def git(self, *arguments, when="2020-01-01T00:00:00Z"):
        who = {"NAME": "Author", "EMAIL": "author@example.org", "DATE": when}
        variables = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in who.items()}
        command = ["git", *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=os.environ | variables, text=True).strip()

    def commit(self, day, files=None):
        self.write(files or {})
        self.git("init", "-q", "-b", "main") if not (self.folder / ".git").exists() else None
        self.git("add", "-A")
        self.git("commit", "-qm", "Change", when=f"{day}T00:00:00Z")
        return self.git("rev-parse", "HEAD")

    def run(self, module, *arguments, status=0, stdin=b"", **variables):
        """Run `python -m module`, expecting an exit status and no traceback."""
        command = [sys.executable, "-c", _STRICT_IMPORTS, module, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, env=os.environ | variables, input=stdin, capture_output=True)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        done.output = done.stdout + done.stderr
        assert done.returncode == status, done.output
        assert "Traceback (most recent" not in done.output
        return done

    @contextmanager
    def running(self, module, *arguments):
        command = [sys.executable, "-m", module, *arguments]
        with subprocess.Popen(command, cwd=self.folder) as process:
            try:
                yield process
            finally:
                process.kill()

    def command(self, *arguments, **more):
        return self.run("sitemapkit", *arguments, **more)

    def invoke(self, *arguments, status=0, stdin=None, **variables):
        """Run the command in this process, which is many times faster than `command`."""
        done = CliRunner().invoke(main, list(map(str, arguments)), input=stdin, env=variables, catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done

    def build(self, files, *flags, status=0):
        """Add files to the built site, and run `sitemapkit build` on it."""
        self.write({f"site/{name}": content for name, content in files.items()})
        return self.invoke("build", "site", "--base-url", BASE, *flags, status=status)

    def merge(self, files, *flags, status=0):
        """Add files to the built site, and run `sitemapkit merge` on it."""
        self.write({f"site/{name}": content for name, content in files.items()})
        return self.invoke("merge", "site", "--base-url", BASE, *flags, status=status)

    def generate(self, pages, site=None, now=None, **options):
        """`pages` maps each built file to its HTML, or to that and its Page's fields."""
        pairs = {file: (page, {}) if isinstance(page, str | bytes) else page for file, page in pages.items()}
        self.write({f"site/{file}": html for file, (html, _) in pairs.items()})
        described = [Page(file, **fields) for file, (_, fields) in pairs.items()]
        fields = {"folder": self.site, "base_url": BASE, "language": "en", **(site or {})}
        return generate(Site(pages=described, **fields), Options(**options), now=now)


def page(html="<p>Text", **fields):
    return html, fields


def typed(html="<p>Text", **metadata):
    return page(html, metadata=metadata)


def canonical(href, html="<p>Text"):
    return f'<link rel=canonical href="{href}">{html}'


def paths(result):
    """The listed addresses, in order. Those below the usual base URL start with a slash."""
    return [entry.loc.replace(BASE, "/") for entry in result.entries]


def problems(result):
    return [diagnostic.problem for diagnostic in result.diagnostics]


def codes(result):
    return [str(diagnostic.code) for diagnostic in result.diagnostics]


def reasons(result):
    return {loc.replace(BASE, "/"): str(reason) for loc, reason in result.reasons.items()}


def eventually(condition, poke=lambda: None):
    """Wait for a watching process. `poke` repeats the edit, which a watcher that is still starting misses."""
    for attempt in range(600):
        if attempt % 30 == 0:
            poke()
        try:
            if condition():
                return
        except OSError:
            pass
        time.sleep(0.1)
    raise AssertionError("it never happened")
