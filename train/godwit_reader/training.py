"""The training loop, which goes on from its last checkpoint."""

import json
import random
import time
from pathlib import Path

import torch
from pydantic import BaseModel, ConfigDict, PositiveFloat, PositiveInt
from tokenizers import Tokenizer
from tqdm import tqdm

from godwit_train.errors import TrainError

from .examples import Example
from .lessons import lesson_of
from .losses import losses_of
from .network import Reader

WARM_UP = 0.06
SAVE_EVERY = 50
# The span head starts from nothing, and the rest from a trained ranker.
NEW_HEAD_BOOST = 10


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    base: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    epochs: PositiveFloat = 1
    batch: PositiveInt = 12
    learning_rate: PositiveFloat = 1e-4
    seed: int = 0


def batches_of(examples: list[Example], settings: Settings) -> list[list[Example]]:
    dice = random.Random(settings.seed)
    count = round(settings.epochs * len(examples))
    order: list[Example] = []
    while len(order) < count:
        order += dice.sample(examples, len(examples))
    return [order[at : min(count, at + settings.batch)] for at in range(0, count, settings.batch)]


def train(
    reader: Reader,
    tokenizer: Tokenizer,
    examples: list[Example],
    settings: Settings,
    folder: Path,
    seconds: float = float("inf"),
) -> bool:
    """Trains until it is done or `seconds` have passed, and says whether it is done."""
    batches = batches_of(examples, settings)
    tuned = [
        weight for weight in [*reader.bert.parameters(), *reader.fit.parameters()] if weight.requires_grad
    ]
    groups = [{"params": tuned}, {"params": list(reader.span.parameters())}]
    optimiser = torch.optim.AdamW(groups, fused=True)
    checkpoint = folder / "checkpoint.pt"
    run = {**settings.model_dump(), "examples": len(examples)}
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        if saved["run"] != run:
            raise TrainError(f"{folder} holds a run with other settings or examples. Name another folder.")
        reader.load_state_dict(saved["reader"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]

    deadline = time.monotonic() + seconds
    lines = []
    for step in tqdm(range(done, len(batches)), "Training", initial=done, total=len(batches), mininterval=5):
        share = (step + 0.5) / len(batches)
        rate = settings.learning_rate * min(share / WARM_UP, (1 - share) / (1 - WARM_UP))
        for group, boost in zip(optimiser.param_groups, (1, NEW_HEAD_BOOST), strict=True):
            group["lr"] = rate * boost
        dice = random.Random(f"{settings.seed} {step}")
        ranking, pointing = losses_of(reader, [lesson_of(tokenizer, each, dice) for each in batches[step]])
        (ranking + pointing).backward()
        torch.nn.utils.clip_grad_norm_(reader.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()

        done = step + 1
        lines.append(
            json.dumps({"step": done, "ranking": ranking.item(), "pointing": pointing.item()}) + "\n"
        )
        is_late = time.monotonic() > deadline
        if is_late or done % SAVE_EVERY == 0 or done == len(batches):
            partial = checkpoint.with_suffix(".partial")
            states = {"reader": reader.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save({"run": run, "done": done, **states}, partial)
            partial.replace(checkpoint)
            with (folder / "steps.jsonl").open("a") as log:
                log.writelines(lines)
            lines.clear()
        if is_late:
            break
    return done == len(batches)
