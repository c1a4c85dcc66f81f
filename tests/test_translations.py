"""Every text for the user is marked, and every marked text is translated."""

import ast
import re
from string import Formatter

import pytest
from PySide6.QtCore import QTranslator
from translations import ROOT, SOURCES, context_of, texts_in_source

from pagepluck.core.i18n import CATALOGUES, languages, read_catalogue

UPDATE = "Run `python tests/translations.py`, translate what it lists, and run it again."
MARKERS = ("tr", "QT_TR_NOOP")
WORDS = re.compile(r"[A-Za-z]{2,},? [a-z]{2,}|^[A-Z][a-z]+\b")
SENTENCE = re.compile(r"^[A-Z{\"].* [a-z]{2,}\b.*[\w}\")][.?…]$")
SHOWS = re.compile(
    r"say|notify|plain_label|add_action|add(Action|Menu|Row|Tab|Button)|Q(Label|\w*Button|CheckBox|GroupBox)"
    r"|set(Text|ToolTip|WindowTitle|PlaceholderText|AccessibleName)"
)
# The first argument of these is a key, and is not shown.
KEYED = ("notify", "add_action")
NAMES = ("PagePluck", "XPath")


@pytest.fixture(scope="module")
def texts():
    return texts_in_source()


@pytest.fixture(scope="module")
def trees():
    return {path.relative_to(ROOT): ast.parse(path.read_bytes()) for path in SOURCES}


@pytest.fixture(params=languages()[1:])
def name(request):
    return request.param


@pytest.fixture
def catalogue(name):
    return read_catalogue(CATALOGUES / f"{name}.ts")


def called(node):
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def filled(text):
    """What `format` puts in, whatever the order."""
    fields = [part[1:] for part in Formatter().parse(text) if part[1] is not None]
    assert len({key == "" for key, *_ in fields}) < 2, f"{text} numbers only some of its placeholders"
    return {
        (key or str(place), spec if "%" not in spec else "%", how)
        for place, (key, spec, how) in enumerate(fields)
    }


def error_classes(trees):
    classes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    found = {"PluckError"}
    while more := {each.name for each in classes if found & set(map(ast.unparse, each.bases))} - found:
        found |= more
    return found


def unmarked(node, errors, shown=False):
    """Words given to an error, a notice or a widget, and whole sentences anywhere."""
    if isinstance(node, ast.JoinedStr | ast.Constant):
        parts = getattr(node, "values", [node])
        text = "".join(part.value if isinstance(getattr(part, "value", 0), str) else "{}" for part in parts)
        if SENTENCE.match(text) or (shown and WORDS.search(text) and not text.startswith(NAMES)):
            yield node.lineno, text
        return
    function = called(node)
    if function in MARKERS or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        return
    if function and function != "format":
        shown = function in errors or bool(SHOWS.fullmatch(function))
    for child in ast.iter_child_nodes(node):
        is_key = function in KEYED and child in node.args[:1]
        yield from unmarked(child, errors, shown and not is_key and not isinstance(child, ast.keyword))


def test_no_text_for_the_user_is_left_unmarked(trees):
    errors = error_classes(trees.values())
    # The practice site stands for someone else's pages.
    ours = {path: tree for path, tree in trees.items() if "demo" not in path.parts}
    assert [f"{path}:{line}: {text}" for path in ours for line, text in unmarked(ours[path], errors)] == []


@pytest.mark.parametrize(
    ("code", "count"),
    [
        ('raise PageError(f"{url} is gone")', 1),
        ('shell.notify("totals row", "no rows")', 1),
        ('text = f"The page {url} is gone."', 1),
        ('raise PageError(tr("It failed: {}").format(reason or "no reason"))', 1),
        ('raise PageError(tr("{} is gone.").format(url))', 0),
    ],
)
def test_the_check_for_unmarked_text_sees_it(code, count):
    assert len(list(unmarked(ast.parse(code), {"PageError"}))) == count


def test_lupdate_finds_every_marked_text_as_python_reads_it(trees, texts):
    marked = [node.args[0] for tree in trees.values() for node in ast.walk(tree) if called(node) in MARKERS]
    assert [ast.unparse(text) for text in marked if isinstance(text, ast.JoinedStr)] == []
    assert {text.value for text in marked if isinstance(text, ast.Constant)} - set(texts) == set()


def test_every_text_is_translated(catalogue, texts):
    assert [text for text in texts if not catalogue.get(text)] == [], UPDATE


def test_no_translation_is_left_over(catalogue, texts):
    assert catalogue.keys() - set(texts) == set(), UPDATE


def test_placeholders_agree(catalogue):
    formats = {
        text: said for text, said in catalogue.items() if re.search(r"\{\w*(:.*?|!r)?\}", text) and said
    }
    assert [text for text, said in formats.items() if filled(text) != filled(said)] == []


def test_access_keys_and_file_patterns_are_kept(catalogue):
    def kept(text):
        return len(re.findall(r"&\w", text)), re.findall(r"\*\.\w+|;;|%\d", text)

    assert [text for text, said in catalogue.items() if said and kept(text) != kept(said)] == []


def test_the_compiled_catalogue_says_the_same(name, catalogue):
    translator = QTranslator()
    assert translator.load(name, str(CATALOGUES))
    assert {text: translator.translate(context_of(text), text) or "" for text in catalogue} == catalogue, (
        UPDATE
    )
