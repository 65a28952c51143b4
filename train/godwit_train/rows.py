"""Reads a recipe's rows, and keeps the test's questions out of SFT. The environment does so for GRPO."""

import re
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, Field, Json, ValidationError, field_validator

from .client import Message, Tool
from .errors import TrainError
from .files import read_text
from .recipe import Recipe, explain


class _Function(BaseModel):
    name: str
    arguments: Json[dict[str, Any]] | dict[str, Any]


class _Call(BaseModel):
    function: _Function


class _Message(BaseModel):
    role: Literal["system", "user", "assistant", "tool"]
    content: str | None = None
    tool_calls: list[_Call] | None = None


class Demonstration(BaseModel):
    """One turn to imitate."""

    id: str | int
    prompt: list[Message] = Field(min_length=1)
    completion: list[Message] = Field(min_length=1, max_length=1)
    tools: list[Tool] | None = None

    @field_validator("prompt", "completion")
    @classmethod
    def _are_messages(cls, messages: list[Message]) -> list[Message]:
        for message in messages:
            _Message.model_validate(message)
        return messages


class Question(BaseModel):
    id: str | int | None = None
    question: str


Row = TypeVar("Row", bound=BaseModel)


def read_rows(path: Path, kind: type[Row]) -> list[Row]:
    rows = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                rows.append(kind.model_validate_json(line))
        except ValidationError as error:
            raise TrainError(f"Line {number} of {path} cannot be used ({explain(error)}).") from error
    if not rows:
        raise TrainError(f"{path} has no rows.")
    return rows


def _demonstrates(row: Demonstration, tests: dict[str, str]) -> bool:
    # A turn's id is its question's, or that with a suffix. Unrelated banks may share ids, so the words count too.
    name = str(row.id)
    ends = [match.start() for match in re.finditer(r"\W|$", name)]
    questions = [tests[name[:end]] for end in ends if name[:end] in tests]
    return any(question in (turn.get("content") or "") for question in questions for turn in row.prompt)


def check_data(recipe: Recipe) -> None:
    """Reads every file that the recipe names, so that a bad one stops the run before it starts."""
    tests = {str(row.id): row.question for row in read_rows(recipe.test, Question)}
    if recipe.grpo:
        read_rows(recipe.grpo.bank, Question)
    if recipe.sft:
        for row in read_rows(recipe.sft.rows, Demonstration):
            if _demonstrates(row, tests):
                raise TrainError(
                    f'Row "{row.id}" of {recipe.sft.rows} answers a question of {recipe.test}; take it out.'
                )
