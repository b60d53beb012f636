#!/bin/bash
# Checks binder/ without Docker, the JupyterHub recipe without a hub, and ipykernel 6.
# docs/hosting.md says what this leaves untested.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
unset PYTHONDONTWRITEBYTECODE  # no bytecode is installed, so each module's first import must keep it

python3 -m venv "$scratch/tools"
"$scratch/tools/bin/pip" install -q "uv>=0.13"
add() { "$scratch/tools/bin/uv" pip install -q --system-certs --python "$scratch/$1/bin/python" "${@:2}"; }
add tools jupyter-repo2docker
"$scratch/tools/bin/repo2docker" --no-build --user-id 1000 --user-name jovyan . > "$scratch/Dockerfile" 2>&1
for step in "$(tr - = < binder/runtime.txt)" binder/postBuild binder/start; do
    grep -qF "$step" "$scratch/Dockerfile" || { echo "repo2docker does not use $step"; exit 1; }
done

python3 -m venv "$scratch/image"
export PATH="$scratch/image/bin:$PATH"
add image jupyterlab==4.4.9 ipykernel==7.0.1
# Compiling every module of every package would take longer than the rest of the install.
PIP_COMPILE=0 bash binder/postBuild > "$scratch/build.log" 2>&1 || { cat "$scratch/build.log"; exit 1; }

# Copies outside the checkout, so that all that follows runs on the installed kit alone.
mkdir -p "$scratch/student" "$scratch/tests/browser"
cp notebooks/00-tour.ipynb "$scratch/student"
cp tests/browser/{conftest,driver,test_kernel_threads}.py "$scratch/tests/browser"
start=$PWD/binder/start
cd "$scratch/student"

# As on a JupyterHub, the student cannot write to the install. Nor can root without its capabilities.
chmod -R a-w ../image
student=(env -u XDG_CACHE_HOME -u NUMBA_CACHE_DIR HOME="$PWD" EXPLORER_OUTPUT=picture)
[ "$(id -u)" != 0 ] || student+=(setpriv --bounding-set=-all --inh-caps=-all)
"${student[@]}" bash "$start" python -m pytest -q --nbval 00-tour.ipynb > tour.log || { cat tour.log; exit 1; }
if find . -name '*.nbi' | grep .; then
    echo "The tour compiled these kernels, which 'python -m explorer --warm' should have."
    exit 1
fi
echo "binder/ builds, and the tour runs on it from a warm cache that it cannot write to."

cd "$scratch"
chmod -R u+w image
add image playwright
bash "$start" python -m pytest -q tests
add image 'ipykernel==6.*'
bash "$start" python -m pytest -q tests
echo "The panels work in JupyterLab 4.4, with ipykernel 7 and with ipykernel 6."
