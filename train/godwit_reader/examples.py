"""What tools/reader/mine.ts writes: a question with its right place's text and some wrong places'."""

from typing import Literal

from pydantic import BaseModel


class Passage(BaseModel):
    heading: str
    parts: list[str]


class Example(BaseModel):
    question: str
    expect: Literal["place", "unknown", "absent"]
    # Any of these answers the question or, when it asks for no fact, shows why the place fits.
    answers: list[str]
    asks_fact: bool
    # The quick ranking's chance for the right place.
    right_chance: float
    right: Passage | None
    # In the quick ranking's order.
    wrong: list[Passage]
