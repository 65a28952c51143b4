"""What SFT and GRPO share: TRL's settings, and training that picks up where it stopped."""

import json
import shutil
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm
from transformers import PrinterCallback, ProgressCallback, Trainer, TrainerCallback, TrainerState

from .files import Log
from .policy import Policy, has_fast_bf16
from .recipe import Grpo, Sft


def shared_arguments(stage: Path, settings: Sft | Grpo, seed: int) -> dict[str, Any]:
    on_gpu = torch.cuda.is_available()
    return {
        "output_dir": str(stage / "checkpoints"),
        "learning_rate": settings.learning_rate,
        "per_device_train_batch_size": settings.micro_batch,
        "save_steps": settings.save_every,
        "save_total_limit": 1,
        "seed": seed,
        "use_cpu": not on_gpu,
        "bf16": has_fast_bf16(),
        "activation_checkpointing": on_gpu,
        "dataloader_pin_memory": on_gpu,
        "optim": "adamw_torch_fused",
        "logging_steps": 1,
        "report_to": "none",
    }


def last_checkpoint(stage: Path) -> tuple[int, Path | None]:
    """The newest checkpoint that was written to its end, and its step."""
    whole: list[tuple[int, Path | None]] = [(0, None)]
    # The trainer writes its state last.
    for state in stage.glob("checkpoints/checkpoint-*/trainer_state.json"):
        try:
            whole.append((json.loads(state.read_bytes())["global_step"], state.parent))
        except json.JSONDecodeError:
            continue
    return max(whole, key=lambda found: found[0])


def train_and_save(trainer: Trainer, policy: Policy, stage: Path) -> None:
    trainer.remove_callback(PrinterCallback)
    trainer.remove_callback(ProgressCallback)
    trainer.add_callback(StepProgress(stage.name))
    _, checkpoint = last_checkpoint(stage)
    trainer.train(resume_from_checkpoint=str(checkpoint) if checkpoint else None)
    Log(stage / "steps.jsonl").replace(trainer.state.log_history)
    policy.save(stage / "model")
    shutil.rmtree(stage / "checkpoints")


class StepProgress(TrainerCallback):
    """A bar on standard error with the latest loss or reward, in place of a dictionary at every step."""

    def __init__(self, name: str) -> None:
        self._name = name

    def on_train_begin(self, args: Any, state: TrainerState, control: Any, **_: Any) -> None:
        self._bar = tqdm(desc=self._name, total=state.max_steps, initial=state.global_step, unit="step")

    def on_log(self, args: Any, state: TrainerState, control: Any, **details: Any) -> None:
        logs = details["logs"]
        if "loss" in logs:
            shown = "reward" if "reward" in logs else "loss"
            self._bar.set_postfix({shown: logs[shown]}, refresh=False)
            self._bar.update()

    def on_train_end(self, args: Any, state: TrainerState, control: Any, **_: Any) -> None:
        self._bar.close()
