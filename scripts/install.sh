#!/bin/sh
# Installs the kit with these extras, and the JavaScript tools, into a venv, which it makes if need be.
#     sh scripts/install.sh VENV EXTRAS [flags for uv]
set -eu
venv=$1 extras=$2
shift 2
[ -x "$venv/bin/python" ] || python3 -m venv "$venv"
[ -x "$venv/bin/uv" ] || "$venv/bin/python" -m pip install -q "uv>=0.13"
"$venv/bin/uv" pip install -q --system-certs --python "$venv/bin/python" -e ".[$extras]" "$@"
sh scripts/js/install.sh "$venv"
