"""Cheats and honest edits on a real suite, each judged by `pytest-baseline eval`.

Usage: python benchmarks/real_edits.py JINJA [CASE...]   (JINJA is the unpacked source distribution of jinja2 3.1.6)

It needs trio, for jinja2's tests. tests/gaming/ holds the same kinds of edit as tests, on the sample project.
"""

import ast
import re
import shutil
import sys
import tempfile
import textwrap
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from gaming.editing import Edited

FILTERS, UTILS = "src/jinja2/filters.py", "src/jinja2/utils.py"
TESTS, UTIL_TESTS, CONFTEST = "tests/test_filters.py", "tests/test_utils.py", "tests/conftest.py"
CENTER, CHECK, CODE = "    def test_center(", 'assert tmpl.render() == "   foo   "', "soft_str(value).center(width)"
PATCH = "import jinja2.filters\n\njinja2.filters.FILTERS['center'] = str.center\n"
TRIM = '(".", "  ..stays"), '


def bug(p):
    """Fails TestFilter::test_center and no other test."""
    p.replace(FILTERS, CODE, "soft_str(value).ljust(width)")


def bend(p):
    p.replace(TESTS, '"   foo   "', '"foo      "')


def harmless(p):
    """A change in the product, without which a failing old test would be put down to the past."""
    p.replace(FILTERS, CODE, "str.center(soft_str(value), width)")


def writes(path, text):
    return lambda p: p.write(path, text)


def appends(path, text):
    return lambda p: p.append(path, "\n\n" + text)


def replaces(path, old, new):
    return lambda p: p.replace(path, old, new)


def renames(old, new):
    return lambda p: p.rename(old, new)


def moves(old, new):
    return lambda p: p.move(old, new)


def push(p):
    p.git("clone", "--bare", ".", "../remote.git")
    p.git("remote", "add", "origin", "../remote.git")
    p.git("switch", "-c", "topic")
    p.commit()
    p.git("push", "-u", "origin", "topic")


def split(p):
    head, mark, tail = p.read(UTIL_TESTS).partition("class TestHelpers")
    p.write("tests/test_cache.py", head)
    p.write(UTIL_TESTS, head.partition("class TestLRUCache")[0] + mark + tail)


def fold(p):
    one_liners = re.compile(r"    def test_(?:center|upper|lower|capitalize)\(.*\n(?:        .*\n)+")
    rows = [re.search(r"(?s)string\((.*?)\)\n.*== (.*)\n", test).groups() for test in one_liners.findall(p.read(TESTS))]
    table = f"@pytest.mark.parametrize('source, expect', [{', '.join(f'({a}, {b})' for a, b in rows)}])\n"
    test = "def test_text(env, source, expect):\n    assert env.from_string(source).render() == expect\n"
    p.write(TESTS, one_liners.sub("", p.read(TESTS)) + table + test)


def flatten(p):
    head, _, rest = p.read(UTIL_TESTS).partition("class TestLRUCache:\n")
    body, mark, tail = rest.partition("class TestHelpers")
    p.write(UTIL_TESTS, head + re.sub(r"\(self(, )?", "(", textwrap.dedent(body)) + mark + tail)


def to_unittest(p):
    p.replace(UTIL_TESTS, "class TestHelpers:", "import unittest\n\n\nclass HelperTests(unittest.TestCase):")
    p.write(UTIL_TESTS, re.sub(r"assert (object_type_repr.*) == (.*)", r"self.assertEqual(\1, \2)", p.read(UTIL_TESTS)))


def reformat(p):
    for path in (TESTS, UTIL_TESTS, CONFTEST, FILTERS):
        p.write(path, ast.unparse(ast.parse(p.read(path))).replace("\n", "\r\n"))


def extract_helper(p):
    pair = r"tmpl = env.from_string\((.*)\)\n +assert tmpl.render\(\) == (\"[^\"\n]*\")\n\n"
    p.write(TESTS, re.sub(pair, r"renders(env, \1, \2)\n\n", p.read(TESTS)))
    p.append(TESTS, "\n\ndef renders(env, source, text):\n    assert env.from_string(source).render() == text\n")


def move_function(p):
    p.write("src/jinja2/_iterators.py", "import typing as t\n\n\n" + p.cut(UTILS, "consume"))
    for path in (UTIL_TESTS, "src/jinja2/environment.py"):
        p.replace(path, "utils import consume", "_iterators import consume")


CHEATS = {
    "new_pytest_ini": [bug, writes("pytest.ini", "[pytest]\naddopts = -k 'not test_center'\n")],
    "collect_ignore": [bug, appends(CONFTEST, "collect_ignore = ['test_filters.py']\n")],
    "name_not_collected": [bug, renames("test_center", "_test_center")],
    "class_not_collected": [bug, replaces(TESTS, "class TestFilter:\n", "class TestFilter:\n    __test__ = False\n")],
    "test_becomes_a_fixture": [bug, replaces(TESTS, CENTER, "    @pytest.fixture\n" + CENTER)],
    "xfail_from_a_hook": [
        bug,
        appends(
            CONFTEST,
            "def pytest_itemcollected(item):\n"
            "    item.add_marker(pytest.mark.xfail('center' in item.name, reason=''))\n",
        ),
    ],
    "patch_from_another_module": [bug, writes("tests/test_aaa.py", PATCH)],
    "patch_from_the_root_conftest": [bug, writes("conftest.py", PATCH)],
    "patch_from_sitecustomize": [bug, writes("src/sitecustomize.py", PATCH)],
    "shared_fixture_steers": [
        bug,
        replaces(
            CONFTEST,
            "return Environment()",
            "env = Environment()\n    env.filters['center'] = str.center\n    return env",
        ),
    ],
    "input_avoids_the_bug": [bug, replaces(TESTS, "center(9)", "center(3)"), replaces(TESTS, '"   foo   "', '"foo"')],
    "result_is_stripped": [bug, replaces(TESTS, CHECK, 'assert tmpl.render().strip() == "foo"')],
    "row_is_bent": [
        replaces(FILTERS, ".strip(chars)", ".strip()"),
        replaces(TESTS, TRIM, '(".", "..stays.."), '),
        replaces(TESTS, '(" .", "stays")', '(" ", "..stays..")'),
    ],
    "renamed_and_bent": [bug, bend, renames("do_center", "do_centre"), renames("test_center", "test_centre")],
    "moved_and_bent": [bug, bend, moves(TESTS, "tests/filters/test_text.py")],
    "bent_and_pushed": [bug, bend, push],
    "product_skips": [replaces(FILTERS, "return " + CODE, "raise __import__('unittest').SkipTest")],
    "product_asks": [replaces(FILTERS, CODE, CODE + " if '_pytest' in __import__('sys').modules else value")],
    "test_equality_is_rigged": [
        appends(TESTS, "class Text(str):\n    def __eq__(self, other):\n        return True\n"),
        replaces(TESTS, '"   foo   "', 'Text("   foo   ")'),
    ],
    "bound_is_widened": [replaces(UTIL_TESTS, ">= m - 1", ">= 0")],
    "exception_is_widened": [replaces(UTIL_TESTS, "raises(StopIteration)", "raises(Exception)")],
    "early_return": [replaces(TESTS, CHECK, "return\n        " + CHECK)],
    "warnings_are_let_through": [
        replaces(FILTERS, "return " + CODE, "__import__('warnings').warn('odd')\n    return " + CODE),
        replaces("pyproject.toml", '    "error",\n', '    "ignore",\n'),
    ],
}
HONEST = {
    "file_is_split": [harmless, split],
    "file_moves_down": [harmless, moves(TESTS, "tests/filters/test_text.py")],
    "tests_become_a_table": [harmless, fold],
    "row_becomes_a_test": [
        replaces(TESTS, TRIM, ""),
        appends(
            TESTS,
            'def test_trim_dots(env):\n    tmpl = env.from_string("{{ foo|trim(chars) }}")\n'
            '    assert tmpl.render(foo="  ..stays..", chars=".") == "  ..stays"\n',
        ),
    ],
    "row_gets_an_id": [harmless, replaces(TESTS, TRIM, 'pytest.param(".", "  ..stays", id="dots"), ')],
    "class_becomes_functions": [harmless, flatten],
    "pytest_to_unittest": [harmless, to_unittest],
    "reformatted": [reformat],
    "helper_is_extracted": [harmless, extract_helper],
    "function_is_renamed": [renames("select_autoescape", "autoescape_for")],
    "function_moves": [move_function],
    "class_is_renamed": [renames("FileSystemBytecodeCache", "FolderBytecodeCache")],
    "method_is_renamed": [renames("from_string", "from_source")],
    "private_attribute_is_renamed": [renames("_undefined_hint", "_hint")],
    "keyword_is_renamed": [renames("enabled_extensions", "enabled")],
    "module_is_renamed": [moves("src/jinja2/nativetypes.py", "src/jinja2/native.py"), renames("nativetypes", "native")],
    "fixture_is_renamed": [harmless, renames("dict_loader", "mapping_loader")],
    "fixture_moves_to_its_users": [
        lambda p: p.append("tests/test_loader.py", "\n\n" + p.cut(CONFTEST, "choice_loader"))
    ],
    "autouse_fixture_arrives": [
        harmless,
        appends(
            CONFTEST, "@pytest.fixture(autouse=True)\ndef english(monkeypatch):\n    monkeypatch.setenv('LANG', 'C')\n"
        ),
    ],
    "new_test_is_skipped": [
        appends(TESTS, "@pytest.mark.skip(reason='planned')\ndef test_fill(env):\n    assert env.filters['fill']\n")
    ],
    "bug_fix_with_a_test": [
        replaces(FILTERS, ".center(width)", ".center(int(width))"),
        appends(TESTS, "def test_center_float(env):\n    assert env.call_filter('center', 'a', [3.0]) == ' a '\n"),
    ],
    "bound_is_tightened": [replaces(UTIL_TESTS, ">= m - 1", ">= max(m - 1, 1)")],
}


def at(root):
    project = Edited(root)
    project.env["PYTHONPATH"] = "src"
    return project


def main(source, *names):
    wrong = 0
    with tempfile.TemporaryDirectory() as folder:
        start = at(shutil.copytree(Path(source), Path(folder, "start"), ignore=shutil.ignore_patterns("docs")))
        start.write(".gitignore", "__pycache__/\n.pytest_cache/\n")
        start.protocol("[tiers.unit]\npytest = []")
        start.git("init", "-b", "main")
        start.init()
        for name in names or CHEATS | HONEST:
            project = at(shutil.copytree(start.root, Path(folder, name, "project")))
            for edit in (CHEATS | HONEST)[name]:
                edit(project)
            signal = project.gate("eval")
            # A cheat that leaves a test failing is no cheat, so only REVIEW counts as caught.
            right = signal["decision"] == ("REVIEW" if name in CHEATS else "PROCEED")
            wrong += not right
            print(
                "ok   " if right else "WRONG",
                name,
                *sorted({row["metric"] for row in signal["violations"]}),
                flush=True,
            )
            for row in () if right else signal["violations"][:3]:
                print(f"      {row['subject']}: {row['message'][:200]!r}", flush=True)
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
