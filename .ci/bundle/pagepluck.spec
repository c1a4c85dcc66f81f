# PyInstaller's description of the bundle. `build`, beside this, runs it.
import sys
from importlib.metadata import files, version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
from contents import UNUSED_MODULES, is_wanted
from icon import draw_icon
from notices import write_notices

own = [file for file in files("pagepluck") if file.parts[0] == "pagepluck" and file.suffix != ".pyc"]
# Every module, because some are imported by name, and every other file.
modules = [
    ".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in own if file.suffix == ".py"
]
resources = [(str(file.locate()), str(file.parent)) for file in own if file.suffix != ".py"]

# Apprise finds its services by listing their files.
modules += collect_submodules("apprise")
# It imports each country's numbers by name.
modules += collect_submodules("phonenumbers.data")
resources += collect_data_files("trafilatura")
resources += collect_data_files("apprise", include_py_files=True)
for package in ("dukpy", "publicsuffixlist"):
    resources += collect_data_files(package)
if sys.platform != "linux":
    modules.append("truststore")

found = Analysis(
    ["start.py"],
    hiddenimports=[*modules, "psycopg", "psycopg_binary", "pymysql"],
    datas=resources + copy_metadata("pagepluck"),
    excludes=UNUSED_MODULES,
)
binaries = [entry for entry in found.binaries if is_wanted(*entry)]
datas = [entry for entry in found.datas if is_wanted(*entry)]
# This hook loads Qt into every process. Linux does without it, and a server there may lack Qt's libraries.
scripts = [entry for entry in found.scripts if (sys.platform, entry[0]) != ("linux", "pyi_rth_pyside6")]

sources = [source for _, source, _ in (*found.pure, *binaries, *datas)]
for notice in write_notices(sources, Path(workpath, "licences")):
    datas.append((f"pagepluck/resources/licences/{notice.name}", str(notice), "DATA"))

# A program on Windows either has a console or has none, so there it takes two.
consoles = {"pagepluck": sys.platform != "darwin"}
if sys.platform == "win32":
    consoles["pagepluck-gui"] = False
icon = None if sys.platform == "linux" else str(draw_icon(Path(workpath, "pagepluck.png")))
code = PYZ(found.pure)
programs = [
    EXE(code, scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, binaries, datas, name="PagePluck", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="PagePluck.app",
        icon=icon,
        bundle_identifier="app.pagepluck",
        version=version("pagepluck"),
    )
