"""A notice for each library that has a file in the bundle. The fixed ones are in resources/licences."""

import json
import platform
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from contents import is_from_system

_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
# Their wheels hold no licence text.
_QT = re.compile(r"pyside6|shiboken6", re.IGNORECASE)


def write_notices(sources: list[str], folder: Path) -> Iterator[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    for title, text in (_python(), *_packages(sources), *_system_libraries(sources)):
        path = folder / f"{title}.txt"
        path.write_text(text, encoding="utf-8")
        yield path


def _python() -> tuple[str, str]:
    places = (Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix))
    return f"Python {platform.python_version()}", _read(next(filter(Path.exists, places)))


def _packages(sources: list[str]) -> Iterator[tuple[str, str]]:
    bundled = {Path(source).resolve() for source in sources if source}
    for package in distributions():
        files = [Path(str(file.locate())).resolve() for file in package.files or ()]
        if bundled.intersection(files):
            yield f"{package.name} {package.version}", "\n\n".join(_notice(package, files))


def _notice(package: Distribution, files: list[Path]) -> Iterator[str]:
    texts = [file for file in files if _LICENCE.search(file.name) and ".py" not in file.suffix]
    yield f"{package.name} {package.version}"
    if _QT.match(package.name):
        yield 'Used under the GNU Lesser General Public License, version 3. See the notice "Qt".'
        return
    if not texts:
        raise SystemExit(f"{package.name} comes with no licence text, so it cannot be passed on.")
    if package.name != "pagepluck":
        yield f"Its source: https://pypi.org/project/{package.name}/{package.version}/"
    for text in texts:
        yield f"--- {text.name} ---\n\n{_read(text)}"
    for bill in (file for file in files if file.name.endswith(".cyclonedx.json")):
        yield "\n".join(["--- Built from ---\n", *_components(bill)])


def _components(bill: Path) -> Iterator[str]:
    for part in json.loads(_read(bill))["components"]:
        terms = ", ".join(licence.get("expression", "") for licence in part.get("licenses", ()))
        yield f"{part['name']} {part['version']}: {terms}. {part.get('author', '')}"


def _system_libraries(sources: list[str]) -> Iterator[tuple[str, str]]:
    """A Linux bundle is built on Debian or Ubuntu, whose packages each have a file of their terms."""
    names = {Path(source).name for source in sources if source and is_from_system(source)}
    for owner in {_owner(name) for name in names if name.startswith("lib")}:
        yield owner, _read(Path("/usr/share/doc", owner, "copyright"))


def _owner(library: str) -> str:
    return subprocess.check_output(["dpkg-query", "--search", f"*/{library}"], text=True).partition(":")[0]


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
