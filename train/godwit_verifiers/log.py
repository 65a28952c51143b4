"""Adds a round's saved episodes to a training folder, for `godwit report`."""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from verifiers.v1.episode import TrainRunInfo, WireEpisode

from godwit_train.errors import TrainError
from godwit_train.files import Log

from .taskset import RESULT_KEY


def _episodes_in(paths: Iterable[Path]) -> Iterator[WireEpisode]:
    for path in paths:
        with path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    yield WireEpisode.model_validate(json.loads(line))
                except ValueError as error:
                    raise TrainError(f"Line {number} of {path} is not an episode of verifiers.") from error


def log_round(folder: Path, name: str, paths: Iterable[Path]) -> int:
    """Returns how many episodes the round has. Logging it again replaces it."""
    slots: Counter[int] = Counter()
    records: list[dict[str, Any]] = []
    for episode in _episodes_in(paths):
        if not isinstance(episode.run, TrainRunInfo) or episode.run.work.type != "train":
            continue
        result = episode.traces[-1].info.get(RESULT_KEY) if episode.traces else None
        step = episode.run.work.step
        failed = {"id": episode.task.data.id, "reward": None, "dropped": "The rollout failed."}
        records.append({**(result or failed), "round": name, "step": step, "slot": slots[step]})
        slots[step] += 1
    if not records:
        raise TrainError("Those files hold no episodes of training.")
    folder.mkdir(parents=True, exist_ok=True)
    log = Log(folder / "episodes.jsonl")
    earlier = log.read()
    at = next((index for index, record in enumerate(earlier) if record["round"] == name), len(earlier))
    log.replace([*earlier[:at], *records, *(record for record in earlier[at:] if record["round"] != name)])
    return len(records)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m godwit_verifiers.log", description=__doc__)
    parser.add_argument("folder", type=Path, help="the training folder")
    parser.add_argument("round", help="the round's name")
    parser.add_argument(
        "traces", type=Path, nargs="+", help="JSON Lines of episodes, as verifiers saves them"
    )
    given = parser.parse_args()
    try:
        print(f"Logged {log_round(given.folder, given.round, given.traces)} episodes.")
    except (TrainError, OSError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
