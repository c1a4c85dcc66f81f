"""Explaining an XPath in plain words, one line a step. What has no wording is quoted as it is."""

import re
from collections.abc import Callable, Iterator

from pagepluck.core.document import split_with_separators
from pagepluck.core.i18n import tr

_TEXT = r"""(?:'([^']*)'|"([^"]*)")"""
_STEP = re.compile(r"(?:([a-z-]+)::)?([^\[]+)(.*)", re.DOTALL)


def explain_xpath(xpath: str) -> list[str]:
    paths = [path.strip() for _, path in split_with_separators(xpath.strip(), r"\|")]
    lines = list(_explain_path(paths[0]))
    for path in paths[1:]:
        lines += [tr("And also:"), *_explain_path(path)]
    return lines


def _explain_path(path: str) -> Iterator[str]:
    (_, first), *rest = split_with_separators(path, "//?")
    if call := re.fullmatch(r"([a-z-]*)\((.+)\)((?:\[[^\]]*\])*)", first, re.DOTALL):
        yield from _explain_call(call[1], call[2], call[3])
    elif not first:
        yield tr("Start at the top of the page.")
    else:
        yield tr("Start at the row.")
        rest = rest if first == "." else [("/", first), *rest]
    for slashes, step in rest:
        yield _explain_step(step.strip(), anywhere=slashes == "//")


def _explain_call(name: str, inside: str, conditions: str) -> Iterator[str]:
    endings = {
        "": "",
        "count": tr("Count them."),
        "sum": tr("Add up their numbers."),
        "string": tr("Take the text of the first."),
        "normalize-space": tr("Take the text of the first, with tidy spaces."),
        "json": tr("Read the JSON in it."),
    }
    if name not in endings:
        yield tr("Work out {}.").format(f"{name}({inside})")
        return
    yield from explain_xpath(inside)
    if endings[name]:
        yield endings[name]
    if conditions:
        yield tr("Of all those, keep each {}.").format(_explain_predicates(conditions))


def _explain_step(step: str, *, anywhere: bool) -> str:
    parts = _STEP.fullmatch(step)
    if step == ".." or parts is None:
        return tr("Go up to the element around it.")
    axis, name, conditions = parts.groups()
    if name.startswith("@"):
        return tr("Take the attribute “{}”.").format(name[1:])
    axes = {
        None: tr("anywhere inside") if anywhere else tr("directly inside"),
        "descendant": tr("anywhere inside"),
        "parent": tr("directly around it"),
        "ancestor": tr("around it"),
        "following-sibling": tr("after it, at the same level"),
        "preceding-sibling": tr("before it, at the same level"),
        "following": tr("later in the page"),
        "preceding": tr("earlier in the page"),
        "self": tr("that is the same element"),
    }
    line = tr("Find each {what} {where}").format(what=_noun(name), where=axes.get(axis, f"({axis})"))
    return (
        tr("{}, {}.").format(line, _explain_predicates(conditions)) if conditions else tr("{}.").format(line)
    )


def _noun(name: str) -> str:
    nouns = {
        "*": tr("element"),
        "node()": tr("node"),
        "text()": tr("piece of text"),
        "comment()": tr("comment"),
        "a": tr("link <a>"),
        "img": tr("picture <img>"),
        "p": tr("paragraph <p>"),
        "li": tr("list item <li>"),
        "tr": tr("table row <tr>"),
        "td": tr("table cell <td>"),
        "th": tr("header cell <th>"),
    }
    return tr("heading <{}>").format(name) if re.fullmatch("h[1-6]", name) else nouns.get(name, f"<{name}>")


def _explain_predicates(brackets: str) -> str:
    groups = (
        group
        for _, group in split_with_separators(brackets.strip()[1:-1].replace("][", " and "), r"\s+and\s+")
    )
    return tr(" and ").join(_explain_predicate(group.strip()) for group in groups)


def _explain_predicate(test: str) -> str:
    itself = r"(?:\.|text\(\)|normalize-space\(\.?\))"
    phrases: dict[str, Callable[..., str]] = {
        r"(\d+)": tr("that is number {} of them").format,
        r"last\(\)": tr("that is the last of them").format,
        r"contains\(concat\(.*@class.*\),\s*' (\S+) '\)": tr("that has the class “{}”").format,
        rf"@([\w:-]+)\s*=\s*{_TEXT}": tr("whose {} is “{}”").format,
        rf"contains\(@([\w:-]+),\s*{_TEXT}\)": tr("whose {} contains “{}”").format,
        rf"starts-with\(@([\w:-]+),\s*{_TEXT}\)": tr("whose {} starts with “{}”").format,
        rf"{itself}\s*=\s*{_TEXT}": tr("whose text is “{}”").format,
        rf"contains\({itself},\s*{_TEXT}\)": tr("whose text contains “{}”").format,
        rf"starts-with\({itself},\s*{_TEXT}\)": tr("whose text starts with “{}”").format,
        r"@([\w:-]+)": tr("that has the attribute “{}”").format,
        r"(?:\.//)?([\w-]+)": lambda name: tr("that holds a {}").format(_noun(name)),
        r"not\((.+)\)": lambda inner: tr("but not one {}").format(_explain_predicate(inner)),
    }
    for pattern, phrase in phrases.items():
        if found := re.fullmatch(pattern, test, re.DOTALL):
            return phrase(*(group for group in found.groups() if group is not None))
    return tr("for which {} is true").format(test)
