"""A recipe: one TOML file with everything that decides what a run trains."""

import tomllib
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError, model_validator

from .client import Protocol
from .errors import TrainError
from .files import read_text


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Sft(Section):
    rows: Path
    limit: PositiveInt | None = None
    epochs: float = Field(1, gt=0)
    learning_rate: float = Field(2e-5, gt=0)
    batch: PositiveInt = 16
    micro_batch: PositiveInt = 4
    save_every: PositiveInt = 50

    @model_validator(mode="after")
    def _divides(self) -> Self:
        if self.batch % self.micro_batch:
            raise ValueError("micro_batch must divide batch")
        return self


class Grpo(Section):
    bank: Path
    rounds: PositiveInt = 2
    steps: PositiveInt = 20
    questions: PositiveInt = 128
    group: int = Field(8, ge=2)
    probe: int = Field(4096, ge=0)
    learning_rate: float = Field(1e-6, gt=0)
    temperature: float = Field(1, gt=0)
    kl: float = Field(0, ge=0)
    micro_batch: PositiveInt = 8
    sample_batch: PositiveInt = 32
    save_every: PositiveInt = 10
    environment: list[str] = []

    @model_validator(mode="after")
    def _divides(self) -> Self:
        if self.group % self.micro_batch:
            raise ValueError("micro_batch must divide group")
        return self


class Recipe(Section):
    model: str = Field(min_length=1)
    protocol: Protocol
    test: Path
    harness: list[str] = []
    precision: Literal["f32", "bf16", "f16", "q8_0"] = "q8_0"
    max_length: PositiveInt = 16384
    seed: int = Field(41, ge=0, lt=2**31)
    sft: Sft | None = None
    grpo: Grpo | None = None

    def stages(self) -> list[str]:
        rounds = [f"grpo-{number + 1}" for number in range(self.grpo.rounds)] if self.grpo else []
        return ["stock", *(["sft"] if self.sft else []), *rounds]


def explain(error: ValidationError) -> str:
    first = error.errors()[0]
    reason = "there is no such key" if first["type"] == "extra_forbidden" else first["msg"]
    key = ".".join(map(str, first["loc"]))
    return (f"{key}: " if key else "") + reason.removeprefix("Value error, ")


def read_recipe(path: Path) -> Recipe:
    try:
        return Recipe.model_validate(tomllib.loads(read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise TrainError(f"{path} is not TOML ({error}).") from error
    except ValidationError as error:
        raise TrainError(f"{path} is not a recipe ({explain(error)}).") from error
