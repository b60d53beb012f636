#!/bin/bash
# Checks binder/ without Docker. docs/hosting.md says what this leaves untested.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python3 -m venv "$scratch/tools"
"$scratch/tools/bin/pip" install -q jupyter-repo2docker
"$scratch/tools/bin/repo2docker" --no-build --user-id 1000 --user-name jovyan . > "$scratch/Dockerfile" 2>&1
for step in "$(tr - = < binder/runtime.txt)" binder/postBuild binder/start; do
    grep -qF "$step" "$scratch/Dockerfile" || { echo "repo2docker does not use $step"; exit 1; }
done

python3 -m venv "$scratch/image"
export PATH="$scratch/image/bin:$PATH"
pip install -q jupyterlab==4.4.9 ipykernel==7.0.1
bash binder/postBuild > "$scratch/build.log" 2>&1 || { cat "$scratch/build.log"; exit 1; }

# A copy outside the checkout, so that the tour runs on the installed kit alone.
cp notebooks/00-tour.ipynb "$scratch"
start=$PWD/binder/start
cd "$scratch"
touch before-the-tour
EXPLORER_OUTPUT=picture bash "$start" python -m pytest -q --nbval 00-tour.ipynb > tour.log || { cat tour.log; exit 1; }
if find image -name '*.nbi' -newer before-the-tour | grep .; then
    echo "The tour compiled these kernels, which 'python -m explorer --warm' should have."
    exit 1
fi
echo "binder/ builds, and the tour runs on it from a warm cache."
