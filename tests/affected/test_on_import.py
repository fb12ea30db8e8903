"""What a test module does to the process as it is imported, and so to the tests of other modules."""

import pytest
from priming import failed, prime

FIRST = "tests/test_a.py"
LIBRARY = {
    "library/a.py": "MODE = 'a'\n",
    "library/b.py": "MODE = 'b'\n",
    "library/modes.py": (
        "import os\ndef store(mode):\n    os.environ['MODE'] = mode\n"
        "def install(mode):\n    store(mode)\n    return lambda function: function\n"
        "def double(text):\n    return text * 2\n"
        "class Mode:\n    def __init_subclass__(cls):\n        store(cls.name)\n"
        "store('a')\n"
    ),
}
STORE = "os.environ['MODE'] = MODE"
FORMS = {
    "constant": f"MODE = 'a'\n{STORE}",
    "star import": f"from library.a import *\n{STORE}",
    "own decorator": (
        "NAMES = []\ndef named(name):\n    NAMES.append(name)\n    return lambda function: function\n"
        f"@named('a')\ndef helper():\n    pass\nMODE = NAMES[0]\n{STORE}"
    ),
    "class body": f"MODE = 'a'\nclass Holder:\n    {STORE}",
    "assigned call": "MODE = 'a'\nOLD = os.environ.update(MODE=MODE)",
    "library call": "MODE = 'a'\nOLD = install(MODE)",
    "library decorator": "@install('a')\ndef helper():\n    pass",
    "decorator of a method": "class Holder:\n    @install('a')\n    def helper(self):\n        pass",
    "default": "def helper(old=install('a')):\n    pass",
    "base class": "class Chosen(Mode):\n    name = 'a'",
    "condition": "if 'a' == 'b':\n    OLD = install('c')",
}


def module(statements):
    return f"import os\nfrom library.modes import *\n{statements}\ndef test_a():\n    assert os.sep\n"


def start(gated, statements):
    user = "import os, library.a, library.b, library.modes\ndef test_b():\n    assert os.environ['MODE'] == 'a'\n"
    prime(gated, {**LIBRARY, FIRST: module(statements), "tests/test_b.py": user})


@pytest.mark.parametrize("form", FORMS)
def test_an_edit_to_what_is_installed_concerns_every_test(gated, form):
    start(gated, FORMS[form])
    gated.write(FIRST, module(FORMS[form].replace("'a'", "'b'").replace("library.a", "library.b")))
    assert failed(gated) == {"test_b"}


@pytest.mark.parametrize("source", ["library/choice.py", "tests/test_choice.py"])
def test_an_edit_to_where_the_installed_value_comes_from_concerns_every_test(gated, source):
    gated.write("library/choice.py", "def chosen():\n    return 'a'\n")
    gated.write("tests/test_choice.py", "CHOSEN = 'a'\n")
    imports = "from library.choice import chosen\nfrom test_choice import CHOSEN\n"
    start(gated, f"{imports}OLD = install(max(chosen(), CHOSEN))")
    gated.replace(source, "'a'", "'b'")
    assert failed(gated) == {"test_b"}


def test_a_module_that_begins_to_install_concerns_every_test(gated):
    start(gated, "")
    gated.write(FIRST, module("OLD = install('b')"))
    assert failed(gated) == {"test_b"}


def test_a_module_that_ceases_to_install_concerns_every_test(gated):
    gated.write("tests/test_0.py", "from library.modes import install\nOLD = install('b')\n")
    start(gated, "OLD = install('a')")
    gated.write(FIRST, module(""))
    assert failed(gated) == {"test_b"}


@pytest.mark.parametrize(
    ("before", "after"),
    [("CASE = double('a')", "CASE = double('b')"), ("OLD = install('a')", "OLD = install('a')\nSIZE = len('a')")],
    ids=["a call that writes nothing", "beside a call that does"],
)
def test_other_edits_concern_the_module_alone(gated, before, after):
    start(gated, before)
    gated.write(FIRST, module(after))
    affected = gated.gate("check", "--affected")["tiers"]["unit"]["affected"]
    assert list(affected["tests"]) == [f"{FIRST}::test_a"]
