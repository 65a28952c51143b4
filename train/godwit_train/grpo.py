"""One round of GRPO, on episodes that the environment plays and rewards."""

import os
import random
import sys
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from trl.trainer.grpo_config import GRPOConfig
from trl.trainer.grpo_trainer import GRPOTrainer
from trl.trainer.utils import split_tensor_dict

from .checkpoints import last_checkpoint, shared_arguments, train_and_save
from .difficulty import match_difficulty
from .episodes import Player
from .files import Log
from .prefix_tree import score_tokens
from .recipe import Grpo

# TRL calls rollout_func experimental, which is why its version is pinned.
os.environ.setdefault("TRL_EXPERIMENTAL_SILENCE", "1")


def environment_reward(earned: list[float | None], **_: Any) -> list[float | None]:
    """TRL leaves an episode whose reward is None out of its group's mean."""
    return earned


class EpisodeTrainer(GRPOTrainer):
    """A dataset's prompts are the ids of tasks. Groups with no advantage cost no gradient and weigh nothing."""

    def __init__(
        self, player: Player, log: Log, stage: Path, arguments: GRPOConfig, tasks: list[str]
    ) -> None:
        super().__init__(
            model=player.policy.model,
            args=arguments,
            train_dataset=Dataset.from_dict({"prompt": tasks}),
            processing_class=player.policy.chat.tokenizer,
            reward_funcs=environment_reward,
            rollout_func=lambda prompts, _: self._play(prompts),
        )
        self._player = player
        self._episode_log = log
        self._round = stage.name
        self._batches: list[dict[str, Any]] = []

    def _play(self, prompts: list[Any]) -> dict[str, Any]:
        episodes = self._player.play(prompts[:: self.num_generations])
        place = {"round": self._round, "step": self.state.global_step + 1}
        self._episode_log.append(
            {**episode.result.model_dump(), **place, "slot": slot}
            for slot, episode in enumerate(episodes)
            if episode.result
        )
        # An episode that was dropped before its first turn still needs a row.
        return {
            "prompt_ids": [episode.prompt for episode in episodes],
            "completion_ids": [episode.completion or [self._player.policy.chat.end] for episode in episodes],
            "env_mask": [episode.written or [0] for episode in episodes],
            "earned": [episode.reward for episode in episodes],
            "logprobs": None,
        }

    def _prepare_inputs(self, generation_batch: Any) -> dict[str, Any]:
        # TRL would shuffle the rows. Kept together, a group can share its prompt or be passed over whole.
        if not self._batches:
            played = self._generate_and_score_completions(generation_batch)
            played["tool_mask"] = played["tool_mask"] * (played["advantages"] != 0)[:, None]
            played["num_items_in_batch"] = (played["completion_mask"] * played["tool_mask"]).sum()
            self._batches = split_tensor_dict(played, self.args.gradient_accumulation_steps)
        return self._batches.pop(0)

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        if not inputs["advantages"].any():
            return torch.zeros((), device=self.accelerator.device, requires_grad=True)
        return super().compute_loss(model, inputs, return_outputs, num_items_in_batch)

    def _get_per_token_logps_and_entropies(
        self,
        model: Any,
        input_ids: Any,
        attention_mask: Any,
        logits_to_keep: Any,
        *others: Any,
        **options: Any,
    ) -> Any:
        if not self._player.policy.uses_trees:
            return super()._get_per_token_logps_and_entropies(
                model, input_ids, attention_mask, logits_to_keep, *others, **options
            )
        scored = attention_mask.bool().clone()
        scored[:, :-logits_to_keep] = False
        size = self.args.per_device_train_batch_size
        parts = zip(input_ids.split(size), attention_mask.split(size), scored.split(size), strict=True)
        with self.accelerator.autocast():
            scores = [
                score_tokens(model, ids, present, wanted, self.temperature) for ids, present, wanted in parts
            ]
        log_probabilities, entropies = (
            torch.cat(each)[:, -logits_to_keep:] for each in zip(*scores, strict=True)
        )
        return log_probabilities, entropies, None


def _schedule(tasks: list[str], count: int, seed: int) -> list[str]:
    """`count` tasks, none of which comes again before all have come."""
    generator = random.Random(seed)
    passes = -(-count // len(tasks))
    return [task for _ in range(passes) for task in generator.sample(tasks, len(tasks))][:count]


def grpo_trainer(player: Player, settings: Grpo, seed: int, stage: Path, tasks: list[str]) -> EpisodeTrainer:
    arguments = GRPOConfig(
        **shared_arguments(stage, settings, seed),
        max_steps=settings.steps,
        num_generations=settings.group,
        gradient_accumulation_steps=settings.questions * settings.group // settings.micro_batch,
        temperature=settings.temperature,
        beta=settings.kl,
        lr_scheduler_type="constant",
        loss_type="dapo",
        shuffle_dataset=False,
        disable_dropout=True,
    )
    log = Log(stage.parent / "episodes.jsonl")
    saved, _ = last_checkpoint(stage)
    log.replace(record for record in log.read() if record["round"] != stage.name or record["step"] <= saved)
    return EpisodeTrainer(
        player, log, stage, arguments, _schedule(tasks, settings.steps * settings.questions, seed)
    )


def train_grpo(player: Player, settings: Grpo, seed: int, stage: Path) -> None:
    tasks = match_difficulty(player, settings, seed, Log(stage / "probe.jsonl"))
    print(f"{stage.name} trains on {len(tasks)} questions.", file=sys.stderr)
    train_and_save(grpo_trainer(player, settings, seed, stage, tasks), player.policy, stage)
