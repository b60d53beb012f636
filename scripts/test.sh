#!/bin/sh
# Installs the kit and what its tests need into .venv (or $VENV), and runs them all.
# Arguments go to pytest.
set -eu
cd "$(dirname "$0")/.."
venv=${VENV:-.venv}
[ -x "$venv/bin/python" ] || python3 -m venv "$venv"
"$venv/bin/python" -m pip install -q -e ".[test]"
# The accessibility tests skip without axe-core, which its makers publish only on npm.
if command -v npm > /dev/null; then
    npm install --silent --no-save --prefix "$venv" axe-core@4
fi
exec "$venv/bin/python" -m pytest "$@"
