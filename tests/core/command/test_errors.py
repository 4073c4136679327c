"""Whatever goes wrong, the command ends with one clear line."""

import os
import signal
import subprocess
import sys

import pytest

from sitemapkit import SitemapError
from sitemapkit.command.cores import map_on_cores
from support.documents import dated

HOME = {"index.html": "<p>Home"}


@pytest.mark.skipif(os.name != "posix" or os.cpu_count() == 1, reason="needs signals and several cores")
def test_a_killed_worker_is_an_error_and_not_a_hang():
    with pytest.raises(SitemapError, match=r"^A process that read pages was killed"):
        list(map_on_cores(signal.raise_signal, [signal.SIGKILL] * 5000))


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_on_standard_output(project):
    project.write({"old.xml": dated(a=""), "new.xml": dated(b="")})
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "sitemapkit", "diff", "old.xml", "new.xml"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr == "Error: can't write to standard output (No space left on device). Check the disk's space.\n"


@pytest.mark.parametrize("flag", ["--ledger", "--report", "--config"])
def test_a_loop_of_links(project, flag):
    (project.folder / "loop").symlink_to("loop")
    lines = project.build(HOME, flag, "loop/a.json", status=2).stderr.splitlines()
    assert lines[-1].startswith("Error: ")
    assert project.published() == {}


@pytest.mark.parametrize("when", ["9999-12-31T23:59:59-14:00", "0001-01-01T00:00:00+14:00", "9" * 20 + "-01-01"])
def test_an_overflowing_date_in_a_page_is_no_date(project, when):
    project.build({"index.html": f"<meta property=article:modified_time content={when}><p>Home"})
    assert project.listed() == {"/": {}}


def test_an_overflowing_date_in_the_environment(project, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "9" * 20)
    project.write({"sitemapkit.toml": "news = {name = 'Times'}"})
    error = project.build(HOME, status=2).stderr
    assert error == f"Error: SOURCE_DATE_EPOCH is '{'9' * 20}': set it to seconds since 1970.\n"


def test_control_characters_never_reach_the_terminal(project):
    done = project.build(HOME | {"\x1b]0;a\x07\u202e.html": "<link rel=canonical href=/gone><p>A"})
    assert "?]0;a??.html: its canonical link" in done.stderr


def test_a_folder_without_html(project):
    error = project.build({"a.md": "# A"}, status=2).stderr
    assert error == "Error: site: there is no HTML in it. Build the site first, and name its output folder.\n"
