"""Takes a recipe through its stages. Each is trained, exported and evaluated, and each piece is done once."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from .errors import TrainError
from .files import Log, digest, write_whole
from .godwit import Godwit
from .recipe import Recipe
from .rows import check_data

FORMAT = 1


class Run:
    def __init__(self, recipe: Recipe, folder: Path, godwit: Godwit) -> None:
        self._recipe = recipe
        self._folder = folder
        self._godwit = godwit
        self._rounds = Log(folder / "rounds.jsonl")

    def advance(self, until: str | None = None, *, evaluate: bool = True) -> None:
        stages = self._recipe.stages()
        if until and until not in stages:
            raise TrainError(f'The recipe has no stage "{until}"; it has {", ".join(stages)}.')
        check_data(self._recipe)
        self._folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self._folder / ".lock").acquire(blocking=False)
        except Timeout as error:
            raise TrainError(f"Another run is writing to {self._folder}.") from error
        with lock:
            start: Path | None = None
            for name in stages[: stages.index(until) + 1] if until else stages:
                stage = self._folder / name
                self._claim(stage, self._settings(name, start))
                if not (stage / "model").exists():
                    self._train(stage, start)
                if evaluate:
                    print(f"{name}: {_describe(self._evaluate(stage))}", flush=True)
                start = stage / "model"

    def _settings(self, name: str, start: Path | None) -> dict[str, Any]:
        """Everything that decides a stage's weights."""
        recipe = self._recipe
        if not start:
            return {"model": recipe.model, "protocol": recipe.protocol}
        settings = recipe.model_dump(include={"seed", "max_length"})
        settings["starting weights"] = digest(*sorted(start.glob("*.safetensors")))
        if name == "sft" and recipe.sft:
            settings |= recipe.sft.model_dump(exclude={"save_every"}) | {"rows": digest(recipe.sft.rows)}
        elif recipe.grpo:
            settings |= recipe.grpo.model_dump(exclude={"rounds", "save_every", "sample_batch"})
            settings |= {"bank": digest(recipe.grpo.bank), "harness": recipe.harness}
        return settings

    def _claim(self, stage: Path, settings: dict[str, Any]) -> None:
        """Work that was done under other settings is never continued, and never thrown away."""
        record = stage / "stage.json"
        is_finished = (stage / "model").exists()
        has_work = (
            is_finished or any(stage.glob("checkpoints/checkpoint-*")) or Log(stage / "probe.jsonl").read()
        )
        if not (has_work and record.exists()):
            stage.mkdir(exist_ok=True)
            write_whole(record, json.dumps({"format": FORMAT, "settings": settings}, indent=2))
            return
        before = json.loads(record.read_bytes())
        if before["format"] > FORMAT:
            raise TrainError(f"{stage} was written by a later version of godwit-train.")
        changed = [key for key, value in settings.items() if before["settings"].get(key) != value]
        if not changed:
            return
        difference = f"{stage} was made with other settings ({', '.join(changed)})"
        # Settings may change between rounds, but every stage must come from the one before it.
        if not is_finished or {"model", "protocol", "starting weights"} & set(changed):
            raise TrainError(f"{difference}; restore them, delete that folder, or give another -o.")
        print(f"{difference}, and is kept. Delete it to train it again.", file=sys.stderr)

    def _train(self, stage: Path, start: Path | None) -> None:
        # torch and TRL take seconds to import, which a bad recipe or a finished run need not wait for.
        from .policy import Policy

        self._unlist(stage)
        recipe = self._recipe
        policy = Policy(start or recipe.model, recipe.protocol)
        if not start:
            policy.save(stage / "model")
        elif stage.name == "sft" and recipe.sft:
            from .sft import train_sft

            train_sft(policy, recipe, recipe.sft, stage)
        elif recipe.grpo:
            from .episodes import Player
            from .grpo import train_grpo

            seed = recipe.seed + int(stage.name.removeprefix("grpo-"))
            flags = ["--held-out", str(recipe.test), *recipe.grpo.environment]
            with self._godwit.environment(recipe.grpo.bank, flags) as environment:
                train_grpo(Player(policy, environment, recipe, recipe.grpo), recipe.grpo, seed, stage)

    def _unlist(self, stage: Path) -> None:
        """The log names only evaluations that are whole, so that a report can be made at any time."""
        self._rounds.replace(line for line in self._rounds.read() if line["round"] != stage.name)

    def _evaluate(self, stage: Path) -> Any:
        recipe = self._recipe
        gguf, output = stage / f"model-{recipe.precision}.gguf", stage / "eval"
        if not gguf.exists():
            shutil.rmtree(output, ignore_errors=True)
            self._godwit.convert(stage / "model", gguf, recipe.precision)
        lines = {line["round"]: line for line in self._rounds.read()}
        line = {
            "format": FORMAT,
            "round": stage.name,
            "eval": f"{stage.name}/eval",
            "test": digest(recipe.test),
        }
        if lines.get(stage.name) != line or not (output / "summary.json").exists():
            self._unlist(stage)
            self._godwit.evaluate(recipe.test, gguf, recipe.protocol, stage.name, output)
            lines[stage.name] = line
            order = dict.fromkeys([*recipe.stages(), *lines])
            self._rounds.replace(lines[name] for name in order if name in lines)
        return json.loads((output / "summary.json").read_bytes())


def _describe(summary: Any) -> str:
    both = summary["overall"]["both"]
    if not both["of"]:
        return "no row of the test has its gold place in the packs"
    low, high = both["interval"]
    return (
        f"{both['count']} of {both['of']} right and grounded, {both['share']:.1%} ({low:.1%} to {high:.1%})"
    )
