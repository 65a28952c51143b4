#!/usr/bin/env bash
# Installs what the tests with real language models need, and prints the variables that turn them on.
# Usage, after `npm ci`: exports=$(bash .ci/models.sh) && eval "$exports"
# Needs Linux, Git and micromamba. Everything goes in the cache; node_modules and the lock file stay as they are.
set -euo pipefail
cd "$(dirname "$0")/.."
exec 3>&1 1>&2

cache=${XDG_CACHE_HOME:-$HOME/.cache}/godwit-ci
version=$(node -p 'require("./package.json").peerDependencies["node-llama-cpp"]')
runtime=$cache/node-llama-cpp-$version
llama=$cache/llama.cpp
home=$cache/home-$version
repository=HuggingFaceTB/SmolLM2-135M-Instruct
gguf=$home/smollm2-135m-q8_0.gguf
hybrid=$home/random-qwen35-$(cksum <test/node/models/random-qwen35.py | cut -d' ' -f1).gguf
mkdir -p "$cache"

godwit() {
  GODWIT_HOME=$home GODWIT_NODE_LLAMA_CPP=$runtime node --import tsx src/cli/main.ts "$@"
}

if [[ ! -e $runtime/.ready ]]; then
  # Naming the CPU build leaves out 650 MB of CUDA and Vulkan.
  npm install --prefix "$runtime" --save-exact --omit=optional --ignore-scripts --no-audit --no-fund \
    "node-llama-cpp@$version" "@node-llama-cpp/linux-$(node -p process.arch)@$version"
  touch "$runtime/.ready"
fi

if [[ ! -e $llama/.ready ]]; then
  rm -rf "$llama"
  micromamba create -q -y -p "$llama" --override-channels -c conda-forge llama.cpp
  touch "$llama/.ready"
fi

[[ -e $gguf ]] || godwit model convert "$repository" -o "$gguf"

if [[ ! -e $hybrid ]]; then
  tools=$home/models/.tools
  "$tools/python/bin/python" test/node/models/random-qwen35.py "$home/models/$repository" \
    "$tools/converter/models/templates/Qwen3.5-4B.jinja" "$home/random-qwen35"
  godwit model convert "$home/random-qwen35" --precision f32 -o "$hybrid"
fi

printf 'export %s=%q\n' \
  GODWIT_NODE_LLAMA_CPP "$runtime" \
  GODWIT_TEST_GGUF "$gguf" \
  GODWIT_TEST_HYBRID_GGUF "$hybrid" \
  GODWIT_TEST_LLAMA_SERVER "$llama/bin/llama-server" >&3
