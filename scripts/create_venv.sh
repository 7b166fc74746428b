#!/bin/sh
# Creates .venv, with pip, on the Python release in .python-version: $PYTHON, else one on PATH, else one from uv.
set -eu
version=$(cat .python-version)
root=$(pwd)

# Free-threaded builds are excluded because the speech libraries have no wheels for them.
is_supported() {
    "$1" -c "import sys, sysconfig
sys.exit('%d.%d' % sys.version_info[:2] != '$version' or bool(sysconfig.get_config_var('Py_GIL_DISABLED')))" 2>/dev/null
}

fail() {
    echo "$1" >&2
    exit 1
}

if [ -n "${PYTHON:-}" ]; then
    is_supported "$PYTHON" || fail "PYTHON=$PYTHON is not Python $version. Leave PYTHON unset, and make gets $version itself."
    exec "$PYTHON" -m venv --clear .venv
fi

for python in "python$version" python3 python; do
    # Creating the environment fails on Debian without python3-venv; uv does not need that package.
    if is_supported "$python" && "$python" -m venv --clear .venv >/dev/null 2>&1; then
        exit 0
    fi
done

remedy="Viva needs Python $version and could not download it: install it from https://www.python.org/downloads/ or your package manager, and run make again."
echo "Python $version is not on PATH; getting it with uv."
if ! uv=$(command -v uv); then
    uv=$root/.venv-uv/bin/uv
    # Runs outside the checkout, where pyenv would refuse to start a Python other than that of .python-version.
    (cd / && python3 -m venv --clear "$root/.venv-uv") >/dev/null 2>&1 || fail "$remedy"
    .venv-uv/bin/python -m pip install --quiet --only-binary :all: uv >/dev/null 2>&1 || fail "$remedy"
fi
"$uv" venv --quiet --clear --no-project --python "$version" .venv 2>/dev/null || fail "$remedy"
# pip installs the dependencies, because it follows the user's pip configuration, such as a mirror.
.venv/bin/python -m ensurepip >/dev/null 2>&1 || "$uv" pip install --quiet --python .venv pip
