# Sourced by the other scripts, from the repository's root.

find_python() {
    for candidate in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "signote needs Python 3.11 or later. Put one on PATH, or name it in PYTHON." >&2
    return 1
}

# Installs a requirement such as ".[test]" into .venv, unless it is there already, and puts .venv on PATH.
use_environment() {
    # An environment stops working when its Python goes, or when the checkout moves.
    if ! grep -qsxF "$PWD" .venv/checkout || ! .venv/bin/python -c "import pip" 2>/dev/null; then
        python=$(find_python)
        "$python" -m venv .venv
        rm -f .venv/installed
        echo "$PWD" >.venv/checkout
    fi
    PATH="$PWD/.venv/bin:$PATH"
    stamp="$1 $(cat pyproject.toml constraints.txt | cksum)"
    if ! grep -qsxF "$stamp" .venv/installed; then
        echo "Installing signote and what it needs into .venv/ ..."
        python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable "$1"
        echo "$stamp" >>.venv/installed
    fi
    # pip compiles what it installs, but not an editable package.
    python -m compileall -q src
}
