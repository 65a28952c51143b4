"""Lays out a question and a passage as the network's input, as src/model/cross-encoder.ts does."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tokenizers import Tokenizer
from transformers import AutoTokenizer

from .examples import Passage

OPENING, SEPARATOR = 101, 102
MOST_PIECES = 256
QUESTION_PIECES = 72
HEADING_PIECES = 40


@dataclass(frozen=True)
class Pair:
    ids: list[int]
    question_length: int
    # Where each part starts, then where the last one ends.
    bounds: list[int]
    # The first and last piece of each place where an answer stands.
    spans: list[tuple[int, int]]


def tokenizer_of(base: str) -> Tokenizer:
    tokenizer: Tokenizer = AutoTokenizer.from_pretrained(base).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    # As in Godwit, "[SEP]" in a question or a source is only text.
    tokenizer.encode_special_tokens = True
    return tokenizer


def occurrences(text: str, answers: Sequence[str]) -> list[tuple[int, int]]:
    """Where the answers stand as whole words, so that "5" is not found in "1500"."""
    patterns = (rf"(?<!\w){re.escape(answer)}(?!\w)" for answer in answers)
    return [match.span() for pattern in patterns for match in re.finditer(pattern, text, re.IGNORECASE)]


def pair_of(tokenizer: Tokenizer, question: str, passage: Passage, answers: Sequence[str] = ()) -> Pair:
    def pieces(text: str) -> list[int]:
        return list(tokenizer.encode(text, add_special_tokens=False).ids)

    ids = [OPENING, *pieces(question)[-QUESTION_PIECES:], SEPARATOR]
    question_length = len(ids)
    ids += pieces(passage.heading)[:HEADING_PIECES]
    bounds = [len(ids)]
    offsets: list[tuple[int, int]] = []
    at = 0
    for part in passage.parts:
        encoding = tokenizer.encode(part, add_special_tokens=False)
        room = MOST_PIECES - 1 - len(ids)
        ids += encoding.ids[:room]
        offsets += [(at + start, at + end) for start, end in encoding.offsets[:room]]
        bounds.append(len(ids))
        at += len(part) + 1

    spans = []
    for first, last in occurrences(" ".join(passage.parts), answers):
        held = [i for i, (start, end) in enumerate(offsets, bounds[0]) if start < last and first < end]
        if held:
            spans.append((held[0], held[-1]))
    return Pair([*ids, SEPARATOR], question_length, bounds, spans)
