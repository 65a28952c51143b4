"""Chooses a round's questions: those that the model sometimes gets right and sometimes wrong."""

import random
from collections.abc import Iterable

from tqdm import tqdm
from transformers import set_seed

from .episodes import Player
from .errors import TrainError
from .files import Log
from .recipe import Grpo


def is_mixed(rewards: Iterable[float | None]) -> bool:
    """Whether a group can teach anything. Dropped episodes do not count."""
    return len({reward for reward in rewards if reward is not None}) > 1


def match_difficulty(player: Player, settings: Grpo, seed: int, log: Log) -> list[str]:
    tasks = [task.id for task in player.environment.tasks()]
    if settings.probe == 0:
        return tasks
    drawn = random.Random(seed).sample(tasks, min(settings.probe, len(tasks)))
    probed = log.read()
    log.replace(probed)
    size = max(settings.questions, settings.sample_batch // settings.group)
    with tqdm(
        desc="Probing", total=len(drawn), initial=len(probed), unit="question", mininterval=5
    ) as progress:
        for start in range(len(probed), len(drawn), size):
            set_seed(seed + start)
            batch = drawn[start : start + size]
            episodes = player.play(batch)
            records = [
                {"id": task, "rewards": [each.reward for each in episodes if each.task == task]}
                for task in batch
            ]
            log.append(records)
            probed += records
            progress.update(len(batch))
    matched = [record["id"] for record in probed if is_mixed(record["rewards"])]
    if not matched:
        raise TrainError(
            f"On each of {len(probed)} questions the model was always right or always wrong, so GRPO has nothing "
            "to learn from; change the bank, the temperature or the amount of SFT."
        )
    return matched
