"""A cross-encoder with a second head, which scores each piece as an answer's start and end."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import BertForSequenceClassification

from .pairs import Pair

# Pairs of like length are run together, so that little time goes on padding.
PAIRS_AT_ONCE = 5


@dataclass(frozen=True)
class Perusal:
    fit: Tensor
    # A score for each piece. The first piece's stands for "no answer".
    starts: Tensor
    ends: Tensor


class Reader(nn.Module):
    def __init__(self, base: str) -> None:
        super().__init__()
        # Dropout is off, to save a CPU's time.
        ranker = BertForSequenceClassification.from_pretrained(
            base, num_labels=1, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        self.bert = ranker.bert
        self.fit = ranker.classifier
        self.span = nn.Linear(ranker.config.hidden_size, 2)
        # Words that training never sees would be left behind by those that it does.
        self.bert.embeddings.word_embeddings.requires_grad_(False)

    def forward(
        self, ids: Tensor, sides: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        output = self.bert(input_ids=ids, token_type_ids=sides, attention_mask=mask)
        span = self.span(output.last_hidden_state)
        return self.fit(output.pooler_output)[:, 0], span[:, :, 0], span[:, :, 1]

    def peruse(self, pairs: Sequence[Pair]) -> dict[int, Perusal]:
        """Each pair's scores, by the pair's identity."""
        device = self.span.weight.device
        perusals = {}
        distinct = sorted({id(pair): pair for pair in pairs}.values(), key=lambda pair: len(pair.ids))
        for first in range(0, len(distinct), PAIRS_AT_ONCE):
            some = distinct[first : first + PAIRS_AT_ONCE]
            ids = pad_sequence([torch.tensor(pair.ids) for pair in some], batch_first=True).to(device)
            at = torch.arange(ids.shape[1], device=device)
            sides = torch.stack([at >= pair.question_length for pair in some]).long()
            mask = torch.stack([at < len(pair.ids) for pair in some]).long()
            for pair, *scores in zip(some, *self(ids, sides, mask), strict=True):
                perusals[id(pair)] = Perusal(*scores)
        return perusals
