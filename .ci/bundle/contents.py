"""What the bundle leaves out of all that PyInstaller finds."""

import re
import sys
from pathlib import Path

UNUSED_MODULES = [
    # WebEngine links to these libraries, which stay. Their Python sides would bring in all of QML.
    *(f"PySide6.Qt{name}" for name in ("Qml", "Quick", "QuickWidgets", "Positioning")),
    *(f"PySide6.Qt{name}" for name in ("OpenGL", "OpenGLWidgets", "DataVisualization", "Test")),
    "PIL.ImageQt",
    "PIL.ImageTk",
    "psutil",
    # It is under the GPL.
    "readline",
    "setuptools",
    "tkinter",
]

_UNUSED_FILES = re.compile(
    r"""
    /plugins/(egldeviceintegrations|generic|position|printsupport|qmltooling)/
    | /plugins/.*q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|gtk3|pdf|tga|tiff|wbmp|tvirtualkeyboard)
    | Qt6?(Pdf|VirtualKeyboard|EglFS|EglFs|SerialPort)
    | qtwebengine_devtools_resources
    | \.chk$
    # Compilers that a proxy script does not need, and that come with no licence texts.
    | dukpy/jsmodules/
    # Qt's own texts, but for those in the window's languages.
    | PySide6/(Qt/)?translations/(?!qt(base|webengine)_(en|zh_CN))[^/]*\.qm$
    | locales/(?!en-US|zh-CN)[^/]*\.pak$
    """,
    re.VERBOSE,
)

# What Python links to, and what Qt needs but a desktop often lacks. The rest must be the desktop's own:
# its graphics drivers, fonts and certificates do not work with another system's libraries.
_LINUX_LIBRARIES = re.compile(
    r"lib(python|ssl|crypto|sqlite3|ffi|bz2|lzma|mpdec|xkbcommon|xcb-(cursor|icccm|image|keysyms|render-util|util|xkb))"
)


def is_wanted(name: str, source: str, kind: str) -> bool:
    if sys.platform == "linux" and kind == "BINARY" and is_from_system(source):
        return bool(_LINUX_LIBRARIES.match(name))
    # A link goes when its target does.
    paths = (name, source) if kind == "SYMLINK" else (name,)
    return not any(_UNUSED_FILES.search(Path(path).as_posix()) for path in paths)


def is_from_system(source: str) -> bool:
    return source.startswith(("/lib", "/usr/lib")) and not source.startswith("/usr/lib/python")
