"""An API page follows the docstrings and signatures that it shows, and not the code around them."""

import pytest

MODULE = '''class Ferry(Vessel):
    """A boat that carries people and cars across the *narrow* sound every hour."""

    def __init__(self, name, seats=40):
        self.name = name

    def sail(self, harbour: str, speed: int = 12) -> Voyage:
        """Leave the pier and steer for the harbour that the captain has chosen."""

        def turn(angle):
            return angle

        return Voyage(harbour, speed * 2)

    def moor(self):
        """Tie up."""

    def _refuel(self, litres):
        """Fill both tanks from the barge that waits behind the old lighthouse."""


def timetable(season):
    """List all departures of one season in the order in which they happen."""
    return sorted(DEPARTURES[season])
'''
PAGE = """<h1>API</h1>
<dt><em>class</em> <span>port.</span><span>Ferry</span>(<em>name</em>, <em>seats=40</em>)</dt>
<dd><p>Bases: <code>Vessel</code>
<p>A boat that carries people and cars across the <em>narrow</em> sound every hour.
<dt><span>sail</span>(<em>harbour: str</em>, <em>speed: int = 12</em>) → <a>port.Voyage</a></dt>
<dd><p>Leave the pier and steer for the harbour that the captain has chosen.
<dt><span>moor</span>()</dt>
<dd><p>Tie up.
"""
OWN = {"api.md": "# API\n\n::: port.Ferry\n"}
SHOWN_EDITS = {
    "a word in a docstring": ("captain", "pilot"),
    "the end of a docstring": (" every hour", ""),
    "a docstring of two words": ("Tie up", "Make fast"),
    "a parameter's name": ("speed: int", "knots: int"),
    "a default": ("= 12", "= 15"),
    "an annotation": ("harbour: str", "harbour: bytes"),
    "a parameter of the constructor": ("seats=40", "berths=40"),
    "a method's name": ("moor", "dock"),
}
UNSHOWN_EDITS = {
    "code": ("speed * 2", "speed * 3"),
    "an inner function": ("turn(angle)", "turn(angle, speed)"),
    "a comment": ("self.name = name", "self.name = name  # as painted on the bow"),
    "markup in a docstring": ("*narrow*", "``narrow``"),
    "a signature's wrapping": ("sail(self, harbour: str, ", "sail(\n        self,\n        harbour: str,\n        "),
    "a private docstring": ("barge", "truck"),
    "a private signature": ("litres", "gallons"),
    "another function's docstring": ("departures", "arrivals"),
    "another function's signature": ("timetable(season)", "timetable(season, year)"),
}


@pytest.fixture(params=[["src/port.py"], []], ids=["named", "found"])
def sources(request):
    """The generator may name the module, or leave it to be found by its text."""
    return ["api.md", *request.param]


@pytest.mark.parametrize(("old", "new"), SHOWN_EDITS.values(), ids=SHOWN_EDITS)
def test_an_edit_that_the_page_shows_dates_it(edit, year, sources, old, new):
    edit("src/port.py", MODULE, old, new, OWN)
    assert year(*sources, shows=PAGE.replace(old, new)) == 2022


@pytest.mark.parametrize(("old", "new"), UNSHOWN_EDITS.values(), ids=UNSHOWN_EDITS)
def test_any_other_edit_of_the_module_leaves_the_date(edit, year, sources, old, new):
    edit("src/port.py", MODULE, old, new, OWN)
    assert year(*sources, shows=PAGE) == 2021


def test_a_removed_parameter_dates_the_page(edit, year, sources):
    edit("src/port.py", MODULE.replace("= 12)", "= 12, flag=None)"), ", flag=None", "", OWN)
    assert year(*sources, shows=PAGE) == 2022


def test_an_annotation_that_the_page_hides_leaves_the_date(edit, year, sources):
    edit("src/port.py", MODULE, "harbour: str", "harbour: bytes", OWN)
    assert year(*sources, shows=PAGE.replace(": str", "").replace(": int", "")) == 2021


def test_a_class_that_moves_to_a_module_of_its_own_keeps_its_date(project, year):
    ferry, timetable = MODULE.split("\n\n\n")
    project.commit("2020-01-01", {"src/port.py": MODULE.replace("captain", "pilot"), **OWN})
    project.commit("2021-01-01", {"src/port.py": MODULE})
    project.commit("2022-01-01", {"src/port.py": timetable, "src/ferry.py": ferry})
    assert year("api.md", shows=PAGE) == 2021


def test_an_installed_copy_of_a_module_leads_to_its_original(project, edit, year):
    installed = "../venv/site-packages/port/boats.py"
    edit("src/port/boats.py", 'def moor():\n    """Tie up."""\n', "Tie up", "Make fast", OWN)
    project.write({installed: project.read("src/port/boats.py")})
    assert year("api.md", installed, shows="<h1>API</h1><dt>moor()<dd>Make fast.") == 2022


def test_documentation_comments_of_other_languages_count(edit, year):
    text = "Leave the pier and steer for the harbour that the captain has chosen."
    edit("port.js", f"/** {text} */\nfunction sail(a) {{ return plan(a, wind, tide) }}", "captain", "pilot", OWN)
    assert year("api.md", shows=f"<h1>API</h1><p>{text.replace('captain', 'pilot')}") == 2022


def test_dropping_a_modules_name_from_an_annotation_is_no_edit(project, year, sources):
    project.commit("2021-01-01", {"src/port.py": MODULE.replace(": str", ": builtins.str"), **OWN})
    project.commit("2022-01-01", {"src/port.py": MODULE})
    assert year(*sources, shows=PAGE) == 2021
