"""Supervised fine-tuning on demonstrated turns."""

import random
import sys
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from trl.trainer.sft_config import SFTConfig
from trl.trainer.sft_trainer import SFTTrainer

from .checkpoints import shared_arguments, train_and_save
from .errors import TrainError
from .policy import Policy
from .prefix_tree import score_tokens
from .recipe import Recipe, Sft
from .rows import Demonstration, read_rows

_UNSCORED = -100


class TreeSftTrainer(SFTTrainer):
    """TRL's loss, with the start that a batch's rows share computed once."""

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> torch.Tensor:
        scored = inputs["labels"] != _UNSCORED
        log_probabilities, _ = score_tokens(model, inputs["input_ids"], inputs["attention_mask"], scored)
        count = scored.sum() if num_items_in_batch is None else num_items_in_batch
        loss: torch.Tensor = -log_probabilities.sum() / count
        return loss


def tokenised(policy: Policy, recipe: Recipe, settings: Sft) -> list[dict[str, list[int]]]:
    rows = read_rows(settings.rows, Demonstration)
    if settings.limit and settings.limit < len(rows):
        rows = random.Random(recipe.seed).sample(rows, settings.limit)
    kept = []
    for row in rows:
        prompt = policy.chat.prompt(row.prompt, row.tools)
        completion = policy.chat.completion(row.prompt, row.completion[0], row.tools)
        if len(prompt) + len(completion) <= recipe.max_length:
            kept.append({"input_ids": prompt + completion, "labels": [_UNSCORED] * len(prompt) + completion})
    if not kept:
        raise TrainError(
            f"Every row of {settings.rows} is longer than max_length, {recipe.max_length} tokens."
        )
    if len(kept) < len(rows):
        print(f"Left out {len(rows) - len(kept)} rows of over {recipe.max_length} tokens.", file=sys.stderr)
    return kept


def sft_trainer(policy: Policy, recipe: Recipe, settings: Sft, stage: Path) -> SFTTrainer:
    arguments = SFTConfig(
        **shared_arguments(stage, settings, recipe.seed),
        num_train_epochs=settings.epochs,
        gradient_accumulation_steps=settings.batch // settings.micro_batch,
        warmup_steps=0.05,
        max_length=None,
        dataset_kwargs={"skip_prepare_dataset": True},
    )
    return (TreeSftTrainer if policy.uses_trees else SFTTrainer)(
        model=policy.model,
        args=arguments,
        train_dataset=Dataset.from_list(tokenised(policy, recipe, settings)),
        processing_class=policy.chat.tokenizer,
    )


def train_sft(policy: Policy, recipe: Recipe, settings: Sft, stage: Path) -> None:
    train_and_save(sft_trainer(policy, recipe, settings, stage), policy, stage)
