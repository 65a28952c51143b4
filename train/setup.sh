#!/usr/bin/env bash
# Installs the training package with torch and TRL. Usage: bash train/setup.sh [FOLDER] [EXTRAS]
set -euo pipefail
package=$(cd "$(dirname "$0")" && pwd)
folder=${1:-$package/.venv}
extras=${2:+[$2]}

if [[ ! -x $folder/bin/pip ]]; then
  conda=$(type -P micromamba mamba conda | head -1 || true)
  if [[ -n $conda && $(uname) == Linux ]] && ! type -P nvidia-smi >/dev/null; then
    # PyPI's torch for Linux brings gigabytes of CUDA, and conda-forge's does not.
    "$conda" create -q -y -p "$folder" --override-channels -c conda-forge python=3.12 pytorch-cpu pip
  elif python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    python3 -m venv "$folder"
  else
    echo "Training needs Python 3.11 or later as python3." >&2
    exit 1
  fi
fi

"$folder/bin/pip" install -q -e "$package$extras"
echo "Ready: $folder/bin/godwit-train"
