"""The reader's three tasks as losses."""

from bisect import bisect_right
from collections.abc import Sequence

import torch
from torch import Tensor

from .lessons import Lesson
from .network import Perusal, Reader
from .pairs import Pair

# A wrong place may meet a need as well as the right one does, so it is pushed below 0 only gently.
REJECTION_WEIGHT = 0.3


def ranking_loss(right: Tensor | None, wrong: Sequence[Tensor], nothing: Tensor) -> Tensor:
    """The right place should beat the wrong ones and "none of these", which should beat the wrong ones."""
    rejection = torch.stack([nothing, *wrong]).logsumexp(0)
    if right is None:
        return rejection
    return torch.logaddexp(right, rejection) - right + REJECTION_WEIGHT * rejection


def edge_loss(scores: Tensor, pair: Pair, edges: list[int]) -> Tensor:
    """Half for the very piece, and half for any piece of the part that holds it, since parts are quoted."""
    total = torch.cat([scores[:1], scores[pair.bounds[0] : pair.bounds[-1]]]).logsumexp(0)
    if not edges:
        return total - scores[0]
    parts = {bisect_right(pair.bounds, edge) for edge in edges}
    around = [piece for part in parts for piece in range(pair.bounds[part - 1], pair.bounds[part])]
    return total - (scores[sorted(set(edges))].logsumexp(0) + scores[around].logsumexp(0)) / 2


def pointing_loss(perusal: Perusal, pair: Pair) -> Tensor:
    starts = edge_loss(perusal.starts, pair, [first for first, _ in pair.spans])
    return (starts + edge_loss(perusal.ends, pair, [last for _, last in pair.spans])) / 2


def losses_of(reader: Reader, lessons: Sequence[Lesson]) -> tuple[Tensor, Tensor]:
    """The mean ranking loss and the mean pointing loss."""
    ranked = [pair for lesson in lessons for pair in (lesson.right, *lesson.wrong) if pair]
    pointings = [pointing for lesson in lessons for pointing in lesson.pointings]
    perusals = reader.peruse([*ranked, *(pointing.pair for pointing in pointings)])
    ranking = pointing = nothing = reader.span.weight.new_zeros(())
    for lesson in lessons:
        right = perusals[id(lesson.right)].fit if lesson.right else None
        ranking = ranking + ranking_loss(right, [perusals[id(pair)].fit for pair in lesson.wrong], nothing)
    for each in pointings:
        pointing = pointing + each.weight * pointing_loss(perusals[id(each.pair)], each.pair)
    return ranking / len(lessons), pointing / len(lessons)
