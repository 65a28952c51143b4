"""Chooses what an example teaches in one epoch."""

import random
from dataclasses import dataclass, field

from tokenizers import Tokenizer

from .examples import Example, Passage
from .pairs import Pair, pair_of

# A place that the quick ranking is sure of needs little ranking.
SURE = 0.97
RANKED_WHEN_SURE = 0.4
WRONG_WHEN_ABSENT = 2
WRONG_WHEN_UNSURE = 3
WITHHELD_SHARE = 0.2


@dataclass(frozen=True)
class Pointing:
    """A pair whose spans are to be picked. With no spans, the right pick is none."""

    pair: Pair
    weight: float


@dataclass
class Lesson:
    right: Pair | None
    wrong: list[Pair]
    pointings: list[Pointing] = field(default_factory=list)


def hard_negatives(example: Example, dice: random.Random) -> list[Passage]:
    """The likeliest wrong place, and others drawn with a lean towards the likely."""
    count = int(dice.random() < RANKED_WHEN_SURE) if example.right_chance > SURE else WRONG_WHEN_UNSURE
    drawn = sorted(enumerate(example.wrong), key=lambda each: each[0] * dice.uniform(0.1, 1))
    return [passage for _, passage in drawn[: count if example.right else WRONG_WHEN_ABSENT]]


def without_answer(passage: Passage, pair: Pair) -> Passage:
    def is_clear(start: int, end: int) -> bool:
        return all(last < start or end <= first for first, last in pair.spans)

    stretches = zip(passage.parts, pair.bounds, pair.bounds[1:], strict=False)
    parts = [part for part, start, end in stretches if is_clear(start, end)]
    return Passage(heading=passage.heading, parts=parts)


def lesson_of(tokenizer: Tokenizer, example: Example, dice: random.Random) -> Lesson:
    wrong = [pair_of(tokenizer, example.question, passage) for passage in hard_negatives(example, dice)]
    if not example.right:
        return Lesson(None, wrong)
    right = pair_of(tokenizer, example.question, example.right, example.answers)
    lesson = Lesson(right, wrong)
    if example.expect == "unknown" or right.spans:
        # Several stretches may show why a place fits, and only one is marked.
        is_exact = example.asks_fact or example.expect == "unknown"
        lesson.pointings.append(Pointing(right, 1 if is_exact else 0.4))
    if example.asks_fact and right.spans and dice.random() < WITHHELD_SHARE:
        # The same question with its answer cut out shows that no manner of asking means "unknown".
        rest = without_answer(example.right, right)
        if rest.parts:
            lesson.pointings.append(Pointing(pair_of(tokenizer, example.question, rest), 1))
    return lesson
