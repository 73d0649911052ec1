#!/bin/sh
# Make sure that .venv works. One that an old or a removed Python left behind is made afresh.
set -eu

is_new_enough() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

has_pip() {
    .venv/bin/python -c 'import pip' 2>/dev/null
}

make_with() {
    "$1" -m venv --clear .venv >/dev/null 2>&1 && return
    # Debian leaves out the part of venv that installs pip. Python's own pip can stand in.
    "$1" -m venv --clear --without-pip .venv >/dev/null 2>&1 &&
        "$1" -m pip --python .venv/bin/python install pip >/dev/null 2>&1
}

if is_new_enough .venv/bin/python && has_pip; then
    [ -e .venv/made ] || touch .venv/made
    exit
fi

found=""
for python in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
    is_new_enough "$python" || continue
    found=$python
    if make_with "$python" && has_pip; then
        touch .venv/made
        exit
    fi
done

if [ -n "$found" ]; then
    echo "$found cannot make a virtual environment. On Debian or Ubuntu, run:" >&2
    echo "    sudo apt install python3-venv" >&2
else
    echo "knn-digits needs Python 3.11 or later, and found $(python3 --version 2>/dev/null || echo none)." >&2
    echo "Install it from https://www.python.org/downloads/, or set PYTHON to its path." >&2
fi
echo "Then run make again." >&2
exit 1
