"""Runs Godwit's own commands: the environment, conversion and evaluation."""

import json
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from .client import Environment, Protocol
from .errors import TrainError

BUILT_CLI = Path(__file__).parents[2] / "dist/cli/main.js"


def find_godwit(command: str | None = None) -> list[str]:
    """The given command, else this checkout's build, else the installed one."""
    words = shlex.split(command or "") or (["node", str(BUILT_CLI)] if BUILT_CLI.exists() else ["godwit"])
    if not shutil.which(words[0]):
        raise TrainError(
            f'There is no program "{words[0]}"; run "npm ci" in Godwit\'s folder, or give --godwit.'
        )
    return words


class Godwit:
    def __init__(self, command: Sequence[str], harness: Sequence[str] = ()) -> None:
        """`harness` holds the flags that training and evaluation must share, such as the packs."""
        self._command = list(command)
        self._harness = list(harness)

    @contextmanager
    def serve(self, bank: Path, flags: Sequence[str] = ()) -> Iterator[str]:
        """Runs an environment for as long as the block lasts, and gives its address."""
        command = [*self._command, "environment", str(bank), "--port", "0", *self._harness, *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = server.stdout.readline().strip() if server.stdout else ""
                if not url:
                    raise TrainError('"godwit environment" did not start, for the reason above.')
                yield url
            finally:
                server.terminate()

    @contextmanager
    def environment(self, bank: Path, flags: Sequence[str] = ()) -> Iterator[Environment]:
        with self.serve(bank, flags) as url, closing(Environment(url)) as environment:
            yield environment

    def convert(self, weights: Path, gguf: Path, precision: str) -> None:
        flags = ["-o", str(gguf), "--precision", precision, "--python", sys.executable]
        self._run(["model", "convert"], [str(weights.absolute()), *flags])

    def evaluate(self, bank: Path, gguf: Path, protocol: Protocol, name: str, output: Path) -> Any:
        flags = ["--model", str(gguf.absolute()), "--protocol", protocol, "--name", name, "-o", str(output)]
        return json.loads(self._run(["eval"], [str(bank), *flags, *self._harness, "--json"]))

    def _run(self, name: list[str], arguments: list[str]) -> str:
        done = subprocess.run(
            [*self._command, *name, *arguments], stdout=subprocess.PIPE, text=True, check=False
        )
        if done.returncode != 0:
            raise TrainError(
                f'"godwit {" ".join(name)}" failed, for the reason above; mend it and run this again.'
            )
        return done.stdout
