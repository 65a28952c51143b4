"""The `godwit-train` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from .errors import exit_code_of
from .godwit import Godwit, find_godwit
from .recipe import read_recipe
from .run import Run


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="godwit-train",
        description="Trains a model by SFT and rounds of GRPO, and evaluates each. Run it again to resume.",
    )
    parser.add_argument("recipe", type=Path, help="a TOML file, as in train/recipes")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="the run's folder")
    parser.add_argument("--until", metavar="STAGE", help="stop after stock, sft, grpo-1 or a later round")
    parser.add_argument("--no-eval", action="store_true", help="leave export and evaluation to a later run")
    parser.add_argument("--threads", type=int, metavar="N", help="CPU threads for the model")
    parser.add_argument("--godwit", metavar="COMMAND", help="how to run Godwit, if not from this checkout")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.threads is not None:
        if options.threads < 1:
            parser.error("--threads must be 1 or more")
        for name in ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "GODWIT_MODEL_THREADS"):
            os.environ[name] = str(options.threads)
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "0" if sys.stderr.isatty() else "1")

    def work() -> None:
        recipe = read_recipe(options.recipe)
        run = Run(recipe, options.output, Godwit(find_godwit(options.godwit), recipe.harness))
        run.advance(options.until, evaluate=not options.no_eval)

    return exit_code_of(work)
