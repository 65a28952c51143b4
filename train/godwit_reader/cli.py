"""The `godwit-reader` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import torch
from pydantic import ValidationError

from godwit_train.errors import exit_code_of
from godwit_train.recipe import explain
from godwit_train.rows import read_rows

from .examples import Example
from .export import export
from .network import Reader
from .pairs import tokenizer_of
from .training import Settings, train


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="godwit-reader", description="Trains the reader and exports it. Run it again to resume."
    )
    parser.add_argument("examples", type=Path, help="JSONL from tools/reader/mine.ts")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="the run's folder")
    for name, field in Settings.model_fields.items():
        parser.add_argument(f"--{name.replace('_', '-')}", default=field.default, help="default: %(default)s")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="save and stop after this long")
    return parser


def _run(examples_file: Path, folder: Path, settings: Settings, minutes: float) -> None:
    examples = read_rows(examples_file, Example)
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(settings.seed)
    reader = Reader(settings.base).to("cuda" if torch.cuda.is_available() else "cpu")
    tokenizer = tokenizer_of(settings.base)
    if train(reader, tokenizer, examples, settings, folder, 60 * minutes):
        export(reader, tokenizer, folder / "reader")
        print(f"The reader is in {folder / 'reader'}.", file=sys.stderr)
    else:
        print("Stopped for time. The same command resumes.", file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        settings = Settings(**{name: getattr(options, name) for name in Settings.model_fields})
    except ValidationError as error:
        parser.error(explain(error))
    return exit_code_of(lambda: _run(options.examples, options.output, settings, options.minutes))
