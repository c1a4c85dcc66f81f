#!/bin/sh
# Runs PagePluck from this folder, after installing whatever it lacks.
#   ./pagepluck.sh [ARGUMENTS]        the pagepluck command: demo, run, ...
#   ./pagepluck.sh test [ARGUMENTS]   the tests
#   ./pagepluck.sh tool COMMAND...    a development tool, such as ruff or mypy
set -eu
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)

# Python, what Qt's wheels link against, and fonts for Latin and Chinese text.
packages="ca-certificates python3 python3-venv fonts-dejavu-core libasound2 libbrotli1 libdbus-1-3 libegl1
  libexpat1 libfontconfig1 libfreetype6 libgbm1 libgl1 libglib2.0-0 libgssapi-krb5-2 libnspr4 libnss3 libudev1
  libwayland-client0 libwayland-cursor0 libwayland-egl1 libx11-6 libx11-xcb1 libxcb-cursor0 libxcb-dri3-0
  libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-render0 libxcb-shape0
  libxcb-shm0 libxcb-sync1 libxcb-util1 libxcb-xfixes0 libxcb-xkb1 libxcomposite1 libxdamage1 libxext6
  libxfixes3 libxkbcommon-x11-0 libxkbcommon0 libxkbfile1 libxrandr2 libxtst6 fonts-wqy-microhei"

install_packages() {
    # Newer releases add t64 to some names, so either name will do.
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/t64$//; s/^installed //p')
    missing=""
    for name in $packages; do
        echo "$installed" | grep -qxF "$name" || missing="${missing:+$missing, }${name}t64 | $name"
    done
    [ -n "$missing" ] || return 0
    sudo=sudo
    [ "$(id -u)" != 0 ] || sudo=""
    echo "Installing the system libraries that PagePluck needs." >&2
    # One broken package source makes the update fail, though the others may have all that is needed.
    $sudo apt-get -qq update || true
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq satisfy --no-install-recommends "$missing" >/dev/null || {
        echo "That failed. As root, run: apt-get update && apt-get satisfy '$missing'" >&2
        exit 2
    }
}

find_uv() {
    for uv in "$here/.tools/bin/uv" uv; do
        # An old uv cannot make the editable install that pyproject.toml asks for.
        if "$uv" sync --help 2>/dev/null | grep -q config-settings-package; then return; fi
    done
    echo "Installing uv into $here/.tools." >&2
    if ! python3 -m venv "$here/.tools" || ! "$here/.tools/bin/python" -m pip install -q --upgrade uv; then
        echo "That failed. Check the network, or install uv yourself: https://docs.astral.sh/uv/" >&2
        exit 2
    fi
    uv="$here/.tools/bin/uv"
}

if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then install_packages; fi
find_uv
unset VIRTUAL_ENV
case "${1-}" in
    test) shift && exec "$uv" run --directory "$here" --frozen pytest "$@" ;;
    tool) shift && exec "$uv" run --directory "$here" --frozen "$@" ;;
    *) exec "$uv" run --project "$here" --frozen --no-dev pagepluck "$@" ;;
esac
