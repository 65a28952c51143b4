"""Runs sequences through a model as one tree, so that the tokens they start with are computed once.

Demonstrations share their system prompt, and a group of episodes shares its whole question. On a CPU
those tokens, and the logits of tokens that nobody scores, are most of the cost.
"""

from collections.abc import Sequence
from typing import Any

import torch
from transformers import AttentionInterface, AttentionMaskInterface, Cache, PreTrainedModel
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import sdpa_mask

ATTENTION = "godwit_tree"
_MOST_PAIRS = 1500**2


def _attend(
    module: Any, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, mask: Any, **options: Any
) -> tuple[torch.Tensor, None]:
    """In bfloat16 on a CPU, plain products take under half the time of torch's kernel, but keep every score."""
    is_tree = mask is not None and mask.is_floating_point()
    if not (is_tree and torch.is_autocast_enabled("cpu") and mask.numel() <= _MOST_PAIRS):
        return sdpa_attention_forward(module, query, key, value, mask, **options)
    _, heads, length, width = query.shape
    grouped = (query * options["scaling"]).reshape(key.shape[1], -1, width)
    scores = (grouped @ key[0].mT).view(1, heads, length, -1) + mask
    mixed = scores.softmax(-1).view(*grouped.shape[:2], -1) @ value[0]
    return mixed.view(query.shape).transpose(1, 2), None


AttentionInterface.register(ATTENTION, _attend)
AttentionMaskInterface.register(ATTENTION, sdpa_mask)


def suits_trees(model: PreTrainedModel) -> bool:
    """Whether the model is on a CPU and sees earlier tokens only through an attention mask."""
    config = model.config
    is_plain = config.model_type in ("llama", "qwen2", "qwen3") and not getattr(
        config, "sliding_window", None
    )
    return is_plain and model.device.type == "cpu"


def _working_type() -> torch.dtype:
    return torch.get_autocast_dtype("cpu") if torch.is_autocast_enabled("cpu") else torch.float32


class PrefixTree:
    def __init__(self) -> None:
        self._nodes: dict[tuple[int, int], int] = {}
        self._tokens: list[int] = []
        self._depths: list[int] = []
        self._computed = 0
        self._waiting: list[list[int]] = []

    def add(self, tokens: Sequence[int], after: Sequence[int] = ()) -> list[int]:
        """Adds tokens below a path, and gives the nodes from the root to the last of them."""
        path = list(after)
        for token in tokens:
            node = self._nodes.setdefault((path[-1] if path else -1, token), len(self._tokens))
            if node == len(self._tokens):
                self._tokens.append(token)
                self._depths.append(len(path))
            path.append(node)
        self._waiting.append(path)
        return path

    def logits(
        self, model: torch.nn.Module, nodes: Sequence[int], cache: Cache | None = None
    ) -> torch.Tensor:
        """Runs the nodes added since the last call, with earlier ones in `cache`, and gives logits for some."""
        first, size = self._computed, len(self._tokens)
        sees = torch.zeros(size - first, size, dtype=torch.bool)
        for path in map(torch.tensor, self._waiting):
            new = path[path >= first, None]
            sees[new - first, path] = path <= new
        self._computed, self._waiting = size, []
        wanted, repeats = torch.tensor(nodes).unique(return_inverse=True)
        output = model(
            input_ids=torch.tensor([self._tokens[first:]]),
            position_ids=torch.tensor([self._depths[first:]]),
            attention_mask=torch.where(sees, 0, -torch.inf).to(_working_type())[None, None],
            cache=cache,
            use_cache=cache is not None,
            logits_to_keep=wanted - first,
        )
        # Plain indexing sums the gradients of repeats in the order that threads finish, so runs would differ.
        logits: torch.Tensor = output.logits[0].float().index_select(0, repeats)
        return logits


def score_tokens(
    model: torch.nn.Module,
    input_ids: torch.Tensor,
    present: torch.Tensor,
    scored: torch.Tensor,
    temperature: float = 1,
) -> tuple[torch.Tensor, torch.Tensor]:
    """The log-probability and entropy of a padded batch's `scored` tokens, with zeros elsewhere."""
    tree = PrefixTree()
    parents: list[int] = []
    for row, row_present, row_scored in zip(input_ids, present.bool(), scored, strict=True):
        path = tree.add(row[row_present][:-1].tolist())
        parents += [path[place - 1] for place in row_scored[row_present].nonzero().flatten().tolist()]
    spread = (tree.logits(model, parents) / temperature).log_softmax(-1)
    chosen = spread.gather(1, input_ids[scored][:, None])[:, 0]
    entropy = torch.special.entr(spread.detach().exp()).sum(-1)
    zeros = torch.zeros(input_ids.shape)
    return zeros.masked_scatter(scored, chosen), zeros.masked_scatter(scored, entropy)
