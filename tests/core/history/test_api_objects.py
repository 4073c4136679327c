"""How the object behind an anchor is found, at each commit. The hosts' tests try each kind of edit on real pages."""

import pytest

from support.project import page

SAIL = 'def sail(speed=12):\n    """Leave the pier and steer for the harbour."""\n'
MOOR = 'def moor():\n    """Tie up."""\n'
OWN = {"api.md": "# API\n"}


def sail(name="port.sail", speed=15):
    return f"<dt id='{name}'>{name}(speed={speed})<dd>Leave the pier and steer for the harbour."


@pytest.mark.parametrize(
    "files",
    [
        pytest.param({"port/__init__.py": "from .boats import sail"}, id="an import"),
        pytest.param({"port/__init__.py": "from port.boats import *"}, id="a star"),
        pytest.param({"port/__init__.py": "from . import boats\nsail = boats.sail"}, id="an alias"),
        pytest.param({"port/__init__.py": "import port.boats as b\nsail = b.sail"}, id="a module's alias"),
        pytest.param(
            {"port/__init__.py": "try:\n  from .boats import sail\nexcept ImportError:\n  sail = None"},
            id="a condition",
        ),
        pytest.param(
            {"port/__init__.py": "from .all import *", "port/all.py": "from . import *\nfrom .boats import *"},
            id="a circle",
        ),
    ],
)
def test_a_name_is_followed_to_its_definition(edit, year, files):
    edit("port/boats.py", SAIL, "12", "15", OWN | files)
    assert year("api.md", shows=sail()) == 2022


@pytest.mark.parametrize(
    ("path", "name"),
    [("lib/fleet/port/boats.py", "fleet.port.boats.sail"), ("port.pyi", "port.sail")],
    ids=["a namespace package", "a stub"],
)
def test_a_module_is_found_by_its_name(edit, year, path, name):
    edit(path, SAIL, "12", "15", OWN)
    assert year("api.md", shows=sail(name)) == 2022


def test_a_folder_inside_a_package_needs_no_file_of_its_own(edit, year):
    edit("port/fleet/boats.py", SAIL, "12", "15", OWN | {"port/__init__.py": "from .fleet.boats import *"})
    assert year("api.md", shows=sail()) == 2022


@pytest.mark.parametrize(
    ("name", "docstring", "expected"),
    [
        pytest.param("port.moor", "Tie up.", 2022, id="where the page calls it so"),
        pytest.param("port.moor", "Drop the anchor.", 2021, id="not with another docstring"),
        pytest.param("fleet.moor", "Tie up.", 2021, id="nor where an import does"),
    ],
)
def test_a_module_inside_a_package_may_go_by_its_short_name(edit, year, name, docstring, expected):
    edit("fleet/port.py", MOOR, "()", "(rope)", OWN | {"fleet/__init__.py": "from port import moor"})
    assert year("api.md", shows=f"<dt id={name}>moor(rope)<dd>{docstring}") == expected


@pytest.mark.parametrize("made", ["from boats import Ferry\n_ferry = Ferry()", "import boats\n_ferry = boats.Ferry()"])
def test_a_method_of_one_instance_may_be_offered_as_a_function(edit, year, made):
    code = 'class Ferry:\n  def moor(self):\n    """Tie up."""\n'
    edit("boats.py", code, "(self)", "(self, rope)", OWN | {"port.py": f"{made}\nmoor = _ferry.moor\n"})
    assert year("api.md", shows="<dt id=port.moor>moor(rope)<dd>Tie up.") == 2022


@pytest.mark.parametrize(
    ("lost", "expected"),
    [('"""Boats."""', 2022), (SAIL, 2022), ("import os", 2021), ("def _sail(): ...", 2021)],
    ids=["its docstring", "its last member", "not an import", "nor a private member"],
)
def test_the_page_of_a_module_that_is_now_empty_did_show_what_it_lost(edit, year, lost, expected):
    edit("port/boats.py", lost, lost, "", {"api.md": "# Boats\n\n::: port.boats"})
    assert year("api.md", shows="<h1>Boats</h1><a id=port.boats></a>") == expected


@pytest.mark.parametrize(("old", "new", "expected"), [(" steer", "\n    steer", 2021), ("harbour", "quay", 2022)])
def test_a_table_follows_a_first_sentence_however_it_is_wrapped(edit, year, old, new, expected):
    edit("port.py", SAIL.replace(" for", "\n    for"), old, new, OWN)
    summary = "Leave the pier and steer for the harbour.".replace(old, new)
    assert (
        year("api.md", shows=f"<table><tr><td><a href='port.html#port.sail'>sail</a><td>{summary}</table>") == expected
    )


@pytest.mark.parametrize(
    ("old", "expected"), [("pier, bow, rope, stern", 2022), ("pier, rope, stern, bow", 2021)], ids=["shown", "cut off"]
)
def test_a_table_follows_the_order_of_the_parameters_that_it_has_room_for(edit, year, old, expected):
    edit("port.py", MOOR.replace("()", f"({old})"), old, "pier, rope, bow, stern", OWN)
    row = "<td><a href='port.html#port.moor'>moor</a>(pier, rope, ...)<td>Tie up."
    assert year("api.md", shows=f"<table><tr>{row}</table>") == expected


def test_a_table_without_signatures_does_not_follow_them(edit, year):
    edit("port.py", MOOR.replace("()", "(rope)"), "(rope)", "()", OWN)
    assert year("api.md", shows="<table><tr><td><a href='port.html#port.moor'>moor</a><td>Tie up.</table>") == 2021


def test_a_table_of_contents_gains_a_member_even_if_its_source_has_that_word(edit, year):
    edit("port.py", MOOR, MOOR, MOOR + SAIL, {"api.md": "# How to sail"})
    assert year("api.md", shows="<h1>How to sail</h1><ul><li><a href='port.html#port.sail'>sail()</a></ul>") == 2022


def test_a_function_may_have_the_name_of_its_module(edit, year):
    edit("port/sail.py", SAIL, "12", "15", OWN | {"port/__init__.py": "from .sail import sail"})
    assert year("api.md", shows=sail()) == year("api.md", shows=sail("port.sail.sail")) == 2022


def test_a_new_import_brings_an_old_function_to_the_page(edit, year):
    edit("port/__init__.py", "from .boats import moor", "moor", "moor, sail", OWN | {"port/boats.py": SAIL + MOOR})
    assert year("api.md", shows=sail(speed=12)) == 2022


def test_a_function_with_a_short_docstring_may_move_to_another_module(project, year):
    project.commit("2021-01-01", OWN | {"port/__init__.py": "from .boats import *", "port/boats.py": MOOR})
    project.commit("2022-01-01", {"port/__init__.py": MOOR, "port/boats.py": ""})
    assert year("api.md", "port/__init__.py", shows="<dt id=port.moor>moor()<dd>Tie up.") == 2021


@pytest.mark.parametrize(("asked", "expected"), [("moor", 2022), ("turn", 2021)], ids=["removed", "never there"])
def test_an_object_that_is_still_asked_for_leaves_the_page_with_its_code(edit, year, asked, expected):
    own = f".. autofunction:: port.sail\n\n.. autofunction:: port.{asked}\n"
    edit("port.py", SAIL + MOOR, MOOR, "", {"api.rst": own})
    assert year("api.rst", shows=sail(speed=12)) == expected


def test_a_package_that_moves_into_src_keeps_its_date(project, edit, year):
    edit("port/__init__.py", SAIL, "12", "15", OWN)
    (project.folder / "src").mkdir()
    project.git("mv", "port", "src")
    project.commit("2023-01-01")
    assert year("api.md", shows=sail()) == 2022


@pytest.mark.parametrize("broken", ["print 'sailing'\n", "\0", "x = " + "(" * 500], ids=["old", "binary", "deep"])
def test_a_version_that_python_cannot_read_is_passed_over(project, edit, year, broken):
    edit("port.py", SAIL, "12", "15", OWN)
    good = project.read("port.py")
    project.commit("2023-01-01", {"port.py": good + broken})
    project.commit("2024-01-01", {"port.py": good})
    assert year("api.md", shows=sail()) == 2022


def test_a_change_among_such_versions_takes_the_commit_that_ends_them(project, edit, year):
    project.commit("2020-01-01", OWN | {"port.py": SAIL})
    edit("port.py", f"{SAIL}print 'sailing'\n", "12", "15")
    project.commit("2023-01-01", {"port.py": SAIL.replace("12", "15")})
    assert year("api.md", shows=sail()) == 2023


def test_a_module_that_python_cannot_read_is_followed_by_its_text(edit, year):
    edit("port.py", f"{SAIL.replace('pier', 'quay')}print 'sailing'\n", "quay", "pier", OWN)
    assert year("api.md", "port.py", shows=sail(speed=12)) == 2022


def test_a_string_that_holds_a_definition_defines_nothing(edit, year):
    code = f"{SAIL}\n\nEXAMPLE = '''\n\n\n{SAIL.replace('12', '14')}\n\n{MOOR}'''\n"
    edit("port.py", code, "14", "15", OWN)
    assert year("api.md", shows=sail(speed=12)) == 2021


@pytest.mark.parametrize(("name", "expected"), [("moor", 2021), ("sail", 2022)])
def test_an_edit_leaves_the_definitions_around_it_as_they_are(edit, year, name, expected):
    edit("port.py", f"{MOOR}\n\n{SAIL}\n\n{MOOR.replace('moor', 'dock')}", "12", "15", OWN)
    assert year("api.md", shows=sail() if name == "sail" else "<dt id=port.moor>moor()<dd>Tie up.") == expected


def test_an_old_escape_gives_no_warning(edit, year, recwarn):
    edit("port.py", f'{SAIL}DIGIT = "\\d"\n', "12", "15", OWN)
    assert year("api.md", shows=sail()) == 2022
    assert not recwarn.list


def test_an_ignored_commit_leaves_the_date_of_the_one_before(project, edit, year):
    edit("port.py", SAIL.replace("pier", "quay"), "12", "15", OWN)
    ignored = project.commit("2023-01-01", {"port.py": SAIL.replace("12", "15")})
    project.commit("2024-01-01", {".git-blame-ignore-revs": ignored})
    assert year("api.md", shows=sail()) == 2022


def test_a_shallow_clone_does_not_take_its_first_commit_for_a_change(project, edit, clone):
    edit("port.py", SAIL, "12", "15")
    project.commit("2023-01-01", {"other.txt": "Text"})
    shallow = clone("--depth=1")
    pages = {"a.html": page(sail(), sources=[shallow.folder / "generated.md"])}
    assert shallow.generate(pages).entries[0].lastmod is None


def test_the_evidence_names_the_module_that_changed(project, edit):
    edit("port/boats.py", SAIL, "12", "15", OWN | {"port/__init__.py": "from .boats import sail"})
    project.write({"port/__init__.py": "from .boats import sail  # for everyone"})
    project.git("commit", "-qa", "--amend", "--no-edit", when="2022-01-01T00:00:00Z")
    result = project.generate({"a.html": page(sail(), sources=[project.folder / "api.md"])})
    assert result.pages[0].date_evidence.target == "port/boats.py"


def test_an_object_that_its_author_describes_by_hand_does_not_follow_the_code(edit, year):
    edit("port.py", SAIL, "12", "15", {"api.rst": ".. function:: sail(speed=15)\n\n   Go to sea.\n"})
    assert year("api.rst", shows="<dt id=port.sail>port.sail(speed=15)<dd>Go to sea.") == 2021


def test_a_generated_page_follows_an_object_even_without_its_docstring(edit, year):
    edit("port.py", "#: Where to go.\nPlace = str | bytes\n", "bytes", "complex")
    assert year("generated.rst", shows="<dt id=port.Place>Place<dd>alias of str | complex") == 2022


@pytest.mark.parametrize(("unit", "expected"), [("knots", 2021), ("miles", 2022)])
@pytest.mark.parametrize(
    "fields",
    [":param speed: In {}.\n    :type speed: int", "Args:\n        speed (int): In {}."],
    ids=["Sphinx", "Google"],
)
def test_a_docstring_in_another_style_counts_by_its_words(edit, year, fields, unit, expected):
    old, new = fields.format(unit), "Parameters\n    ----------\n    speed : int\n        In knots."
    edit("port.py", SAIL.replace("harbour.", f"harbour.\n\n    {old}\n    "), old, new, OWN)
    assert year("api.md", shows=f"{sail(speed=12)}<p>Parameters: speed (int) In knots.") == expected


@pytest.mark.parametrize("code", ["#: In knots.\nSPEED = 12\n", "SPEED = 12  #: In knots.\n"])
def test_a_comment_may_be_a_docstring(edit, year, code):
    edit("port.py", code, "knots", "miles", OWN)
    assert year("api.md", shows="<dt id=port.SPEED>SPEED<dd>In miles.") == 2022


@pytest.mark.parametrize(("shows", "expected"), [("How fast the boat may go.", 2022), ("", 2021)])
def test_a_sentence_in_a_signature_counts_where_it_is_shown(edit, year, shows, expected):
    code = SAIL.replace("speed=12", 'speed: Annotated[int, Doc("How fast the ship may go.")] = 15')
    edit("port.py", code, "ship", "boat", OWN)
    assert year("api.md", shows=f"{sail()}<p>{shows}") == expected


@pytest.mark.parametrize(("shows", "expected"), [("Deprecated since 2.1.", 2022), ("", 2021)])
def test_what_a_decorator_is_given_counts_where_it_is_shown(edit, year, shows, expected):
    edit("port.py", SAIL, "def", '@deprecated(since="2.1")\ndef', OWN)
    assert year("api.md", shows=f"{sail(speed=12)}<p>{shows}") == expected


def test_a_default_of_none_is_not_taken_for_a_type_that_is_hidden(edit, year):
    edit("port.py", SAIL.replace("=12", ": int = None"), "int", "Optional[int]", OWN)
    assert year("api.md", "port.py", shows=sail(speed=None)) == 2021


def test_a_type_below_the_docstring_is_the_same_without_its_module(edit, year):
    code = SAIL.replace("speed=12", "stops: typing.Dict[str, typing.Tuple[int, int]]")
    edit("port.py", code, "typing.", "", OWN)
    shows = sail().replace("speed=15", "stops") + "<p>Parameters: stops (dict[str, tuple[int, int]])"
    assert year("api.md", "port.py", shows=shows) == 2021


def test_so_is_one_from_a_private_module(edit, year):
    edit("port.py", MOOR.replace("()", "(rope: gear._lines._Rope)"), "_lines._Rope", "Rope", OWN)
    assert year("api.md", shows="<dt id=port.moor>moor(rope: Rope)<dd>Tie up.") == 2021


def test_fields_that_follow_each_other_are_not_also_traced_as_text(edit, year):
    code = "class Ticket:\n  seat: Optional[int]\n  berth: Optional[str]\n  price: int\n"
    edit("port.py", code, "Optional[int]\n  berth: Optional[str]", "int | None\n  berth: str | None", OWN)
    fields = {"seat": "int | None", "berth": "str | None", "price": "int"}
    shows = "".join(f"<dt id=port.Ticket.{name}>{name}: {kind}</dt>" for name, kind in fields.items())
    assert year("api.md", "port.py", shows=f"<dt id=port.Ticket>class Ticket</dt>{shows}") == 2021


@pytest.mark.parametrize(("label", "expected"), [("cached property", 2022), ("property", 2021)])
def test_a_decorator_counts_where_the_site_shows_its_label(edit, year, label, expected):
    edit("port.py", 'class Ferry:\n  @property\n  def draught(self):\n    """How deep."""', "@", "@cached_", OWN)
    assert year("api.md", shows=f"<h3 id=port.Ferry.draught>draught <small>{label}</small></h3>How deep.") == expected


def test_a_type_counts_whole_though_the_docstring_has_some_of_its_words(edit, year):
    code = 'def load(cargo: bytes | list[bytes] | str):\n  """Stow the cargo, bytes or text, below the deck."""'
    edit("port.py", code, "[bytes]", "[bytes | str]", OWN)
    typed = "<li>cargo (bytes | list[bytes | str] | str)"
    assert (
        year("api.md", shows=f"<dt id=port.load>load(cargo)<dd>Stow the cargo, bytes or text, below the deck.{typed}")
        == 2022
    )


def functions(*names, module="port"):
    return "".join(f"<dt id={module}.{name}>{name}()<dd>To {name}." for name in names)


def module_of(*names, exports=()):
    definitions = "".join(f'def {name}():\n  """To {name}."""\n' for name in names)
    return f"__all__ = {exports}\n{definitions}" if exports else definitions


@pytest.mark.parametrize(("others", "expected"), [((), 2022), (("turn",), 2021)], ids=["hidden", "shown"])
def test_a_new_export_counts_if_the_site_hides_what_is_not_exported(edit, year, others, expected):
    edit("port.py", module_of("sail", "moor", "turn", exports=["sail"]), "['sail']", "['sail', 'moor']", OWN)
    assert year("api.md", shows=functions("sail", "moor", *others)) == expected


@pytest.mark.parametrize(("others", "expected"), [("cab", 2022), ("abc", 2021)], ids=["source", "alphabet"])
def test_sorted_exports_count_if_the_site_keeps_the_order_of_the_source(edit, year, others, expected):
    files = OWN | {"quay.py": module_of(*"cab")}
    edit("port.py", module_of(*"zxy", exports=list("zxy")), "'z', 'x', 'y'", "'x', 'y', 'z'", files)
    assert year("api.md", shows=functions(*"xyz") + functions(*others, module="quay")) == expected


def test_but_not_if_it_keeps_that_of_the_definitions_beside_other_exports(edit, year):
    files = OWN | {"quay.py": module_of(*"cab"), "pier.py": module_of(*"fde", exports=list("def"))}
    edit("port.py", module_of(*"xyz", exports=list("zxy")), "'z', 'x', 'y'", "'x', 'y', 'z'", files)
    shows = functions(*"xyz") + functions(*"cab", module="quay") + functions(*"fde", module="pier")
    assert year("api.md", shows=shows) == 2021


def test_an_overload_counts_beside_the_source_of_the_function(edit, year):
    overloads = "@overload\ndef sail(speed: int): ...\n@overload\ndef sail(speed: Knots): ...\n"
    edit("port.py", overloads + SAIL, "Knots", "Miles", OWN)
    shows = sail(speed=12).replace("<dd>", "<dt>sail(speed: int)<dt>sail(speed: Miles)<dd>")
    assert year("api.md", shows=f"{shows}<pre>{SAIL}</pre>") == 2022


@pytest.mark.parametrize(("new", "expected"), [("set", 2022), ("list", 2021)])
def test_capitals_alone_do_not_change_the_source_that_a_page_shows(edit, year, new, expected):
    code = f"{SAIL}    stops: List = []\n"
    edit("port.py", code, "List", new, OWN)
    assert year("api.md", shows=f"{sail(speed=12)}<pre>{code.replace('List', new)}</pre>") == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"), [("Tie-up", "Tieup", 2021), ("---", "=====", 2021), ("a - b", "a + b", 2022)]
)
def test_nor_does_punctuation_in_its_docstring_or_a_comment(edit, year, old, new, expected):
    code = 'def moor():\n    """Tie-up."""\n    return a - b  # ---\n'
    edit("port.py", code, old, new, OWN)
    assert year("api.md", shows=f"<h2 id=port.moor>moor</h2>Tie up.<pre>{code.replace(old, new)}</pre>") == expected


def test_a_result_whose_type_the_docstring_states_does_not_follow_its_annotation(edit, year):
    edit(
        "port.py",
        SAIL.replace('."""', '.\n\n    Returns:\n        Voyage: The trip.\n    """'),
        "):",
        ") -> Voyage:",
        OWN,
    )
    assert year("api.md", shows=f"{sail(speed=12)}<p>Returns: The trip.<p>Return type: Voyage") == 2021


def test_aliases_and_bases_may_lead_in_a_circle(edit, year):
    circles = "A = list[B]\nB = dict[A, A]\nclass C(D): pass\nclass D(C): pass\n"
    edit("port.py", circles + SAIL.replace("=12", ": A = 12"), "12", "15", OWN)
    assert year("api.md", shows=f"<dt id=port.C>C{sail()}") == 2022


class TestAListOfObjectsThatOtherPagesDocument:
    CONTENTS = "<ul><li><a href='b.html#port.sail'>sail()</a><li><a href='b.html#port.moor'>moor()</a></ul>"
    TABLE = (
        "<table><tr><td><a href='b.html#port.sail'>sail</a>([speed])<td>Leave the pier and steer for the harbour."
        "<tr><td><a href='b.html#port.moor'>moor</a>()<td>Tie up.</table>"
    )
    MODULE = SAIL + MOOR.replace("Tie up.", "Tie up.\n\n    Use two lines.")

    @pytest.mark.parametrize(
        ("old", "new", "in_contents", "in_table"),
        [
            pytest.param("dock", "moor", 2022, 2022, id="a new name"),
            pytest.param('def anchor():\n    """Drop it."""\ndef moor', "def moor", 2022, 2022, id="a removal"),
            pytest.param("(knots", "(speed", 2021, 2022, id="a parameter"),
            pytest.param("Make fast", "Tie up", 2021, 2022, id="a first sentence"),
            pytest.param("three", "two", 2021, 2021, id="a later sentence"),
            pytest.param("=9", "=12", 2021, 2021, id="a default"),
        ],
    )
    def test_follows_what_it_shows_of_them(self, edit, year, old, new, in_contents, in_table):
        edit("port.py", self.MODULE.replace(new, old), old, new, OWN)
        assert (year("api.md", shows=self.CONTENTS), year("api.md", shows=self.TABLE)) == (in_contents, in_table)

    def test_is_not_made_by_references_in_a_sentence(self, edit, year):
        anchor = 'def anchor():\n    """Drop it."""\n'
        edit("port.py", self.MODULE + anchor, anchor, "", OWN)
        assert year("api.md", shows=self.CONTENTS.replace("<li>", "<p>Call ")) == 2021


def test_a_string_under_a_condition_is_not_the_modules_docstring(edit, year):
    edit("port.py", f'if False:\n  """Boats."""\n{SAIL}', "Boats", "Ships", OWN)
    assert year("api.md", shows=f"<h2 id=module-port>port</h2>Ships{sail(speed=12)}") == 2021


def test_a_module_is_not_hidden_by_one_of_its_name_that_a_star_brings_in(edit, year):
    package = {"port/__init__.py": "from .docks import *", "port/docks.py": "from fleet import boats"}
    others = {"fleet/__init__.py": "", "fleet/boats.py": 'def row():\n    """Pull."""\n'}
    edit("port/boats.py", SAIL + MOOR, MOOR, "", OWN | package | others)
    assert year("api.md", shows=f"<h2 id=module-port.boats>port.boats</h2>{sail('port.boats.sail', 12)}") == 2022


def test_a_summary_in_a_list_has_the_first_sentence_as_one_in_a_table_does(edit, year):
    edit("port/boats.py", f'"""Ships."""\n{SAIL}', "Ships", "Ferries", OWN | {"port/__init__.py": ""})
    link = "<b><code><a href='boats/#port.boats'>boats</a></code></b>"
    assert year("api.md", shows=f"<ul><li class=doc-section-item>{link} - <div><p>Ferries.</div></ul>") == 2022


@pytest.mark.parametrize(("own", "expected"), [({}, 2022), ({"api.md": ".. automodule:: port.boats"}, 2021)])
def test_a_module_that_loses_its_last_member_had_it_on_a_generated_page(edit, year, own, expected):
    edit("port/boats.py", f'"""Ships."""\n{SAIL}', SAIL, "", own | {"port/__init__.py": ""})
    assert year("api.md", shows="<h2 id=module-port.boats>port.boats</h2>Ships.") == expected
