"""A real environment on the sample pack, and tiny models with SmolLM2's chat template."""

import json
from pathlib import Path

import pytest
from support import BANK, COMMAND, HARNESS, demonstrations, write_rows

from godwit_train.godwit import Godwit
from godwit_train.recipe import Recipe


@pytest.fixture(scope="session")
def bank(tmp_path_factory):
    return write_rows(tmp_path_factory.mktemp("bank") / "train.jsonl", BANK)


@pytest.fixture(scope="session")
def environment(bank):
    with Godwit(COMMAND, HARNESS).environment(bank) as served:
        yield served


@pytest.fixture(scope="session")
def tokenizer():
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")


@pytest.fixture(scope="session")
def convertible(tokenizer, tmp_path_factory):
    """llama.cpp converts only models whose tokenizer it knows."""
    return random_model(tokenizer, tmp_path_factory.mktemp("convertible"))


@pytest.fixture(scope="session")
def tiny(tokenizer, environment, tmp_path_factory):
    """With a vocabulary of only the words that it will see, it trains in seconds."""
    rows = [*demonstrations(environment, "compact"), *demonstrations(environment, "finch")]
    texts = [json.dumps(row["tools"]) for row in rows]
    texts += [turn["content"] or "" for row in rows for turn in row["prompt"] + row["completion"]]
    small = tokenizer.train_new_from_iterator(texts, 2000, show_progress=False)
    return random_model(small, tmp_path_factory.mktemp("tiny"))


def random_model(tokenizer, folder):
    from transformers import LlamaConfig, LlamaForCausalLM, set_seed

    set_seed(0)
    config = LlamaConfig(
        vocab_size=len(tokenizer),
        hidden_size=64,
        intermediate_size=128,
        num_hidden_layers=1,
        num_attention_heads=2,
        num_key_value_heads=1,
        max_position_embeddings=4096,
        tie_word_embeddings=True,
        bos_token_id=tokenizer.bos_token_id,
        eos_token_id=tokenizer.eos_token_id,
        pad_token_id=tokenizer.pad_token_id,
    )
    LlamaForCausalLM(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def taught(tiny, bank, environment, tmp_path_factory):
    """Gives a recipe, and a model that SFT has taught to answer its first question rightly half the time."""
    from godwit_train.policy import Policy
    from godwit_train.sft import train_sft

    made = {}

    def teach(protocol) -> tuple[Recipe, Path]:
        if protocol not in made:
            stage = tmp_path_factory.mktemp(protocol)
            rows = demonstrations(environment, protocol)
            sft = {
                "rows": write_rows(stage / "sft.jsonl", rows),
                "batch": len(rows),
                "micro_batch": len(rows),
            }
            sft |= {
                "epochs": 100,
                "learning_rate": 0.01,
                "save_every": 999,
            }
            grpo = {"bank": bank, "steps": 2, "questions": 1, "learning_rate": 1e-4, "save_every": 1}
            recipe = Recipe(
                model=str(tiny), protocol=protocol, test=bank, max_length=2000, sft=sft, grpo=grpo
            )
            train_sft(Policy(tiny, protocol), recipe, recipe.sft, stage)
            losses = [
                json.loads(line).get("loss") for line in (stage / "steps.jsonl").read_text().splitlines()
            ]
            assert losses[-2] < losses[0] / 20
            made[protocol] = recipe, stage / "model"
        return made[protocol]

    return teach
