import random

import pytest
import torch
from transformers import AutoModelForCausalLM

from godwit_train.policy import Policy
from godwit_train.prefix_tree import score_tokens


def random_batch(seed):
    """Rows over three tokens, so that they part, repeat and contain each other; padded on both sides."""
    draw = random.Random(seed)
    rows = [[9, *draw.choices([5, 6, 7], k=draw.randint(1, 5))] for _ in range(12)]
    ids, present = torch.zeros(12, 9, dtype=torch.long), torch.zeros(12, 9, dtype=torch.long)
    scored = torch.zeros(12, 9, dtype=torch.bool)
    for number, row in enumerate(rows):
        start = draw.randint(0, 3)
        ids[number, start : start + len(row)] = torch.tensor(row)
        present[number, start : start + len(row)] = 1
        scored[number, start + draw.randint(1, len(row) - 1) : start + len(row)] = True
    return rows, ids, present, scored


def sharpened(model):
    """Freshly drawn weights attend to everything alike, which would hide a wrong mask or position."""
    with torch.no_grad():
        for name, weights in model.named_parameters():
            if "proj" in name:
                weights *= 8
    return model


@pytest.mark.parametrize(("seed", "bf16"), [(0, False), (1, False), (2, False), (3, True)])
def test_a_tree_scores_and_learns_as_separate_rows_do(tiny, seed, bf16):
    rows, ids, present, scored = random_batch(seed)
    model = sharpened(Policy(tiny, "compact").model)
    with torch.autocast("cpu", torch.bfloat16, bf16):
        found, _ = score_tokens(model, ids, present, scored, temperature=0.7)
    found.sum().backward()

    plain = sharpened(AutoModelForCausalLM.from_pretrained(tiny))
    expected = []
    for row, wanted in zip(rows, scored.sum(1), strict=True):
        spread = (plain(torch.tensor([row])).logits[0, :-1] / 0.7).log_softmax(-1)
        expected.append(spread[range(len(row) - 1), row[1:]][-wanted:])
    torch.cat(expected).sum().backward()

    tolerance = 0.05 if bf16 else 1e-4
    assert torch.allclose(found[scored], torch.cat(expected), atol=tolerance)
    assert not found[~scored].any()
    for ours, theirs in zip(model.parameters(), plain.parameters(), strict=True):
        assert (ours.grad - theirs.grad).norm() <= tolerance * theirs.grad.norm()


def test_both_samplers_write_the_same_turns_when_cold(tiny, monkeypatch):
    monkeypatch.setattr("godwit_train.policy.has_fast_bf16", lambda: False)
    policy = Policy(tiny, "compact")
    sharpened(policy.model)
    contexts, limits = [[9, 50, 60], [9, 50, 60], [9, 50], [9, 70, 80, 90, 100]], [6, 3, 6, 5]
    as_tree = policy.sample(contexts, limits, 1e-5)
    policy.uses_trees = False
    assert as_tree == policy.sample(contexts, limits, 1e-5)
    assert [len(turn) for turn in as_tree] == limits
    assert as_tree[0] != as_tree[2]
