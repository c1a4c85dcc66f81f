"""Brings the catalogues up to date with the source, and compiles them.

python tests/translations.py         every language; lists what is left to translate
python tests/translations.py de      also starts a new one
"""

import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from pagepluck.core.i18n import CATALOGUES, languages, read_catalogue
from pagepluck.core.infer.lists.columns.field_name_vocabulary import FIELDS

ROOT = Path(__file__).parent.parent
SOURCES = sorted(path for folder in ("core", "gui") for path in (ROOT / folder).rglob("*.py"))
# lupdate files a text under each class that uses it. `self.tr` also looks under every base class,
# so one context of this name serves them all, and a sentence is translated once.
CONTEXT = "QObject"
# Qt's own catalogues lack these two texts of its file dialog.
FILE_DIALOG = ("&Look in:", "Files of &type:")


def texts_in_source():
    """In the order of the source, which shows a translator what belongs together."""
    with TemporaryDirectory() as folder:
        listing, found = Path(folder, "files"), Path(folder, "found.ts")
        listing.write_text("\n".join(map(str, SOURCES)), encoding="utf-8")
        run_tool("lupdate", f"@{listing}", "-ts", found)
        return list(dict.fromkeys([*read_catalogue(found), *FIELDS, *FILE_DIALOG]))


def context_of(text):
    return "QFileDialog" if text in FILE_DIALOG else CONTEXT


def write_catalogue(name, translations):
    top = ElementTree.Element("TS", version="2.1", language=name, sourcelanguage="en")
    contexts = {each: ElementTree.SubElement(top, "context") for each in (CONTEXT, "QFileDialog")}
    for title, context in contexts.items():
        ElementTree.SubElement(context, "name").text = title
    for text, said in translations.items():
        message = ElementTree.SubElement(contexts[context_of(text)], "message")
        ElementTree.SubElement(message, "source").text = text
        ElementTree.SubElement(message, "translation", {} if said else {"type": "unfinished"}).text = said
    ElementTree.indent(top)
    path = CATALOGUES / f"{name}.ts"
    ElementTree.ElementTree(top).write(path, encoding="utf-8", xml_declaration=True)
    run_tool("lrelease", path)


def run_tool(name, *words):
    program = Path(sysconfig.get_path("scripts"), f"pyside6-{name}")
    subprocess.run([program, "-silent", *words], check=True)


def main(new):
    texts = texts_in_source()
    for name in dict.fromkeys([*languages()[1:], *new]):
        path = CATALOGUES / f"{name}.ts"
        known = read_catalogue(path) if path.exists() else {}
        write_catalogue(name, {text: known.get(text, "") for text in texts})
        missing = [text for text in texts if not known.get(text)]
        print(*map(repr, missing), f"{path}: {len(missing)} of {len(texts)} left to translate", sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
