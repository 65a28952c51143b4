#!/usr/bin/env bash
# Installs train/ with its linters and tests, and prints the variable that names their folder.
# Usage, after `npm ci` and .ci/models.sh: exports=$(bash .ci/train.sh) && eval "$exports"
# Needs Linux and micromamba. Everything goes in the cache.
set -euo pipefail
cd "$(dirname "$0")/.."

folder=${XDG_CACHE_HOME:-$HOME/.cache}/godwit-ci/train
mkdir -p "$(dirname "$folder")"
bash train/setup.sh "$folder" dev >&2
printf 'export GODWIT_TRAIN_BIN=%q\n' "$folder/bin"
