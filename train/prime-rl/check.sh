#!/usr/bin/env bash
# Lints, types and tests godwit_verifiers against the built Godwit. Usage: bash train/prime-rl/check.sh [FOLDER]
set -euo pipefail
folder=$(realpath -m "${1:-$HOME/.cache/godwit-ci/verifiers}")
cd "$(dirname "$0")/.."
[[ -x $folder/bin/python ]] || python3 -m venv "$folder"
"$folder/bin/python" -m pip install -q verifiers==0.4.0 mypy==2.5.0 ruff==0.17.8 pytest
"$folder/bin/ruff" check godwit_verifiers prime-rl
"$folder/bin/ruff" format --check godwit_verifiers prime-rl
"$folder/bin/mypy" --follow-untyped-imports -p godwit_verifiers
"$folder/bin/python" -m pytest -q prime-rl
