#!/bin/sh
# Installs the kit and what its tests need into .venv (or $VENV), and runs them all.
# `--quick` leaves out the browsers, the lessons and the manual. Other arguments go to pytest.
set -eu
cd "$(dirname "$0")/.."
venv=${VENV:-.venv}
sh scripts/install.sh "$venv" test
if [ "${1:-}" = --quick ]; then
    shift
    set -- -m "not slow" "$@"
fi
export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1  # the cores are shared out between tests
unset PYTHONDONTWRITEBYTECODE  # uv installs no bytecode, so each module's first import must keep it
exec "$venv/bin/python" -m pytest -n auto --maxprocesses 4 --dist loadgroup "$@"
