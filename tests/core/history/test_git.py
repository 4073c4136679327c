import pytest

from sitemapkit.history.git import read_history
from support.project import Project

TEXT = "".join(f"Line {n}\n" for n in range(20))


def days(project, *names):
    changes = read_history(project.folder / name for name in names).changes
    return [
        changes[path].when.date().isoformat() if (path := project.folder / name) in changes else None for name in names
    ]


def test_renames_and_modes_are_no_change(project):
    project.commit("2021-01-01", {"a.md": "A", 'b é".md': "B", "c.md": "C"})
    project.git("mv", "a.md", "moved.md")
    (project.folder / 'b é".md').chmod(0o755)
    project.commit("2022-01-01", {"c.md": "More"})
    project.write({"untracked.md": "U"})
    assert days(project, "moved.md", 'b é".md', "c.md", "untracked.md") == [
        "2021-01-01",
        "2021-01-01",
        "2022-01-01",
        None,
    ]


def test_an_ignored_commit_may_move_and_reformat(project):
    project.commit("2021-01-01", {"a.md": TEXT, "b.md": "B"})
    project.git("mv", "a.md", "moved.md")
    bulk = project.commit("2022-01-01", {"moved.md": TEXT + "\n", "b.md": "B\n", "new.md": "N"})
    project.write({".git-blame-ignore-revs": f"\ufeff# Reformat\r\n{bulk.upper()} # why\r\n"})
    assert days(project, "moved.md", "b.md", "new.md") == ["2021-01-01", "2021-01-01", "2022-01-01"]


def test_merges(project):
    project.commit("2021-01-01", dict.fromkeys(["side.md", "both.md", "discarded.md"], TEXT))
    project.git("checkout", "-qb", "side")
    project.commit("2023-01-01", {"side.md": "S", "both.md": f"S\n{TEXT}", "discarded.md": "S"})
    project.git("checkout", "-q", "main")
    project.commit("2022-01-01", {"both.md": f"{TEXT}M\n"})
    project.git("merge", "-q", "--no-commit", "side")
    project.commit("2024-01-01", {"discarded.md": TEXT})
    assert days(project, "side.md", "both.md", "discarded.md") == ["2023-01-01", "2024-01-01", "2021-01-01"]


def test_a_shallow_clone_knows_only_its_own_commits(project):
    project.commit("2021-01-01", {"a.md": "A", "b.md": "B"})
    project.commit("2022-01-01", {"c.md": "C"})
    project.commit("2023-01-01", {"a.md": "More"})
    project.git("clone", "-q", "--depth=2", project.folder.as_uri(), "../clone")
    clone = Project(project.folder.parent / "clone")
    assert days(clone, "a.md", "b.md") == ["2023-01-01", None]
    assert read_history([clone.folder / "b.md"]).too_old == {clone.folder / "b.md"}


def test_links_and_nested_repositories_are_followed(project, monkeypatch):
    project.commit("2021-01-01", {"README.md": "R"})
    (project.folder / "index.md").symlink_to("README.md")
    project.commit("2022-01-01")
    Project(project.folder / "inner").commit("2023-01-01", {"a.md": "A"})
    monkeypatch.setenv("GIT_DIR", "as a hook sets it")
    assert days(project, "index.md", "inner/a.md") == ["2021-01-01", "2023-01-01"]


@pytest.mark.parametrize(
    ("state", "problem"), [("none", "not in a git"), ("empty", "HEAD"), ("no git", "not installed")]
)
def test_without_history_the_cause_is_given(project, monkeypatch, state, problem):
    if state != "none":
        project.git("init", "-q")
    if state == "no git":
        monkeypatch.setenv("PATH", "")
    assert problem in read_history([project.folder / "a.md"]).problem
