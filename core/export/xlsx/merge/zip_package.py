"""A workbook as a zip of parts. Parts that are not changed here are copied byte for byte."""

import posixpath
import re
import shutil
from collections.abc import Callable, Iterator
from copy import deepcopy
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import IO
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

Element = etree._Element
MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
R_ID = f"{{{RELATIONSHIPS}}}id"
_RELS = "http://schemas.openxmlformats.org/package/2006/relationships"
_TYPES_PART = "[Content_Types].xml"
_TYPES = "{http://schemas.openxmlformats.org/package/2006/content-types}"
_LARGEST_PARSED = 200 * 2**20
_BLOCK = 2**20


class CannotMerge(Exception):
    """The workbook holds something that a refresh in place might damage. The text says what."""


def parse_xml(data: bytes) -> Element:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, huge_tree=True))


def serialize(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


def insert_in_order(parent: Element, child: Element, followers: str) -> Element:
    """Insert a child before the first of the siblings, named in `followers`, that the schema puts later."""
    later = {MAIN + name for name in followers.split()}
    parent.insert(next((n for n, each in enumerate(parent) if each.tag in later), len(parent)), child)
    return child


class WorkbookPackage:
    """Reads the parts of an .xlsx file, collects changes to them, and writes the result."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self.parts = dict.fromkeys(name for name in archive.namelist() if not name.endswith("/"))
        self._trees: dict[str, tuple[Element, bytes]] = {}
        self._files: dict[str, Path] = {}
        self._numbers = count(1)
        self.workbook_part = self.related("", "officeDocument")[0]

    def open(self, part: str) -> IO[bytes]:
        """Open a part as it is now, apart from changes to its tree."""
        return self._files[part].open("rb") if part in self._files else self._archive.open(part)

    def tree(self, part: str) -> Element:
        """Return a part's XML. Changes to it are saved."""
        if part not in self._trees:
            with self.open(part) as file:
                data = file.read(_LARGEST_PARSED)
            root = parse_xml(data)
            self._trees[part] = root, serialize(root)
        return self._trees[part][0]

    def search(self, part: str, pattern: re.Pattern[bytes]) -> Iterator[re.Match[bytes]]:
        """Yield the matches of a short pattern in a part of any size. One may come twice."""
        with self.open(part) as file:
            block = b""
            while more := file.read(_BLOCK):
                block = block[-1000:] + more
                yield from pattern.finditer(block)

    def put(self, part: str, content: Path | Element, content_type: str | None = None) -> None:
        """Add or replace a part."""
        self.parts[part] = None
        self._trees.pop(part, None)
        if isinstance(content, Path):
            self._files[part] = content
        else:
            self._trees[part] = content, b""
        if content_type:
            types = self.tree(_TYPES_PART)
            etree.SubElement(types, f"{_TYPES}Override", PartName=f"/{part}", ContentType=content_type)

    def remove(self, part: str) -> None:
        """Remove a part, with the parts that only it refers to."""
        targets = self.related(part)
        for name in (part, _rels_name(part)):
            self.parts.pop(name, None)
            self._trees.pop(name, None)
        types = self.tree(_TYPES_PART)
        for entry in [
            entry for entry in types if entry.get("PartName") in (f"/{part}", f"/{_rels_name(part)}")
        ]:
            types.remove(entry)
        self.remove_unused(targets)

    def remove_unused(self, parts: list[str]) -> None:
        owners = [name for name in self.parts if _rels_name(name) in self.parts] if parts else []
        used = {target for owner in owners for target in self.related(owner)}
        for part in parts:
            if part in self.parts and part not in used:
                self.remove(part)

    def content_type(self, part: str) -> str | None:
        types = {
            e.get("PartName") or e.get("Extension"): e.get("ContentType") for e in self.tree(_TYPES_PART)
        }
        return types.get(f"/{part}") or types.get(part.rpartition(".")[2])

    def free_part(self, like: str) -> str:
        """Return an unused name with the same folder, stem and extension."""
        stem, extension = posixpath.splitext(like)
        names = (f"{stem.rstrip('0123456789')}{number}{extension}" for number in self._numbers)
        return next(name for name in names if name not in self.parts and name not in self._archive.NameToInfo)

    def relationships(self, part: str) -> Element:
        if (name := _rels_name(part)) not in self.parts:
            self.put(name, etree.Element(f"{{{_RELS}}}Relationships", nsmap={None: _RELS}))
        return self.tree(name)

    def targets(self, part: str, kind: str = "") -> dict[str, str]:
        """Return the parts that a part refers to, by the ids of the relationships of one kind or of all."""
        if _rels_name(part) not in self.parts:
            return {}
        return {
            entry.get("Id", ""): _resolve(part, entry.get("Target", ""))
            for entry in self.relationships(part)
            if entry.get("TargetMode") != "External" and entry.get("Type", "").endswith(kind and f"/{kind}")
        }

    def related(self, part: str, kind: str = "") -> list[str]:
        return list(self.targets(part, kind).values())

    def relate(self, part: str, kind: str, target: str) -> str:
        """Add a relationship to another part, and return its id."""
        entries = self.relationships(part)
        taken = {entry.get("Id") for entry in entries}
        name = next(name for number in count(len(taken) + 1) if (name := f"rId{number}") not in taken)
        self.add_relationship(entries, name, kind, f"/{target}")
        return name

    @staticmethod
    def add_relationship(entries: Element, name: str, kind: str, target: str) -> Element:
        attributes = {"Id": name, "Type": f"{RELATIONSHIPS}/{kind}", "Target": target}
        return etree.SubElement(entries, f"{{{_RELS}}}Relationship", attributes)

    def unrelate(self, part: str, names: set[str]) -> None:
        """Remove relationships, and the parts that nothing else refers to."""
        if names:
            targets, entries = self.targets(part), self.relationships(part)
            for entry in [entry for entry in entries if entry.get("Id") in names]:
                entries.remove(entry)
            self.remove_unused([targets[name] for name in names if name in targets])

    def copy_related(
        self, source: "WorkbookPackage", origin: str, part: str, adapt: Callable[[str, bytes], Path]
    ) -> None:
        """Give a part the relationships of another package's, with copies of all the parts they lead to."""
        if _rels_name(origin) not in source.parts:
            return
        entries, targets = deepcopy(source.relationships(origin)), source.targets(origin)
        self.put(_rels_name(part), entries)
        for entry in entries:
            if target := targets.get(entry.get("Id", "")):
                copy = self.free_part(target)
                with source.open(target) as file:
                    self.put(copy, adapt(target, file.read()), source.content_type(target))
                entry.set("Target", f"/{copy}")
                self.copy_related(source, target, copy, adapt)

    def write(self, path: Path) -> None:
        with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=3) as archive:
            for part in self.parts:
                root, before = self._trees.get(part, (None, b""))
                is_changed = root is not None and (data := serialize(root)) != before
                with (
                    BytesIO(data) if is_changed else self.open(part) as source,
                    archive.open(part, "w", force_zip64=self._size(part) > 2**31 - _BLOCK) as target,
                ):
                    shutil.copyfileobj(source, target, _BLOCK)

    def _size(self, part: str) -> int:
        if part in self._files:
            return self._files[part].stat().st_size
        return info.file_size if (info := self._archive.NameToInfo.get(part)) else 0


def _rels_name(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _resolve(part: str, target: str) -> str:
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(part), unquote(target))).lstrip("/")
