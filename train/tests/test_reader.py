"""The reader's training, on a tiny BERT with the real tokenizer, and its export as Godwit loads it."""

import json
import os
import random
import subprocess
from pathlib import Path

import pytest
import torch
from transformers import AutoTokenizer, BertConfig, BertForSequenceClassification

from godwit_reader.cli import main
from godwit_reader.examples import Example, Passage
from godwit_reader.lessons import lesson_of
from godwit_reader.pairs import MOST_PIECES, SEPARATOR, pair_of, tokenizer_of
from godwit_reader.training import Settings

TOWER = {"heading": "Old Tower, tower.", "parts": ["Built in 1512.", "It has 51 steps.", "price: €5."]}
CAFE = {"heading": "Blue Cup, cafe.", "parts": ["Cakes and tea by the river."]}


def example(question, expect="place", answers=(), right=TOWER, wrong=(CAFE,)):
    row = {"question": question, "expect": expect, "answers": list(answers), "asks_fact": bool(answers)}
    return row | {"right_chance": 0.5, "right": right, "wrong": list(wrong)}


EXAMPLES = [
    example("how many steps has the old tower", answers=["51"]),
    example("when was the old tower built", answers=["1512"]),
    example("who owns the old tower", "unknown"),
    example("somewhere for cake", right=CAFE, wrong=[TOWER]),
    example("where is the velvet heron", "absent", right=None, wrong=[TOWER, CAFE]),
]


@pytest.fixture(scope="module")
def pieces():
    return tokenizer_of(Settings().base)


@pytest.fixture(scope="module")
def arguments(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reader")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = BertConfig(**sizes, num_labels=1, initializer_range=0.1)
    BertForSequenceClassification(config).save_pretrained(folder / "base")
    AutoTokenizer.from_pretrained(Settings().base).save_pretrained(folder / "base")
    (folder / "examples.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in EXAMPLES))
    settings = ["--epochs", "200", "--batch", "5", "--learning-rate", "0.005"]
    return [str(folder / "examples.jsonl"), "--base", str(folder / "base"), *settings]


@pytest.fixture(scope="module")
def run(arguments, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    assert main([*arguments, "-o", str(folder)]) == 0
    return folder


def perused_by_godwit(run, *asked):
    module = (Path(__file__).parents[2] / "dist/node/reader.js").as_uri()
    script = f"""const reader = await (await import({json.dumps(module)})).loadReader();
        for (const [question, {{ heading, parts }}] of {json.dumps(asked)})
          console.log(JSON.stringify(await reader.peruse(question, heading, parts)));"""
    env = os.environ | {"GODWIT_READER": str(run / "reader")}
    output = subprocess.check_output(["node", "--input-type=module"], input=script, env=env, text=True)
    return [json.loads(line) for line in output.splitlines()]


def test_an_answer_is_marked_only_where_it_stands_whole(pieces):
    pair = pair_of(pieces, "how many steps", Passage(**TOWER), ["51"])
    assert [pieces.decode(pair.ids[first : last + 1]) for first, last in pair.spans] == ["51"]
    assert pair.bounds[1] <= pair.spans[0][0] < pair.bounds[2]


def test_long_text_is_cut_and_markers_in_it_stay_text(pieces):
    passage = Passage(heading="[SEP] " * 99, parts=["word " * 300, "needle"])
    pair = pair_of(pieces, "[SEP] " * 99, passage, ["needle"])
    assert (len(pair.ids), pair.ids.count(SEPARATOR), pair.spans) == (MOST_PIECES, 2, [])


def test_a_withheld_answer_is_gone_from_its_passage(pieces):
    lessons = [lesson_of(pieces, Example(**EXAMPLES[0]), random.Random(seed)) for seed in range(30)]
    [withheld] = {pieces.decode(each.pair.ids) for lesson in lessons for each in lesson.pointings[1:]}
    assert "1512" in withheld
    assert "51 steps" not in withheld


def test_the_exported_reader_ranks_points_and_declines_in_godwit(run):
    steps, built, owner, cake, absent = (row["question"] for row in EXAMPLES)
    facts = perused_by_godwit(run, (steps, TOWER), (built, TOWER), (owner, TOWER))
    assert [each["answers"] > 0 for each in facts] == [True, True, False]
    assert [part["starts"] > 0.5 for part in facts[0]["parts"]] == [False, True, False]
    assert [part["ends"] > 0.5 for part in facts[1]["parts"]] == [True, False, False]
    places = perused_by_godwit(run, (cake, CAFE), (cake, TOWER), (absent, TOWER))
    assert [each["fit"] > 0 for each in places] == [True, False, False]


def test_godwit_lays_out_a_pair_as_training_does(pieces):
    question = f"{'Ünïcode [SEP] 東京, ' * 20}how many steps?"
    passage = {"heading": "Café “Å”, " * 20, "parts": [*TOWER["parts"], "naïve\u00a0word " * 99, "cut"]}
    module = (Path(__file__).parents[2] / "dist/model/cross-encoder.js").as_uri()
    script = f"""const {{ pairOf, piecesOf }} = await import({json.dumps(module)});
        const {{ heading, parts }} = {json.dumps(passage)};
        const pieces = piecesOf({json.dumps(pieces.to_str())});
        console.log(JSON.stringify(pairOf(pieces, {json.dumps(question)}, heading, parts)));"""
    theirs = json.loads(subprocess.check_output(["node", "--input-type=module"], input=script, text=True))
    ours = pair_of(pieces, question, Passage(**passage))
    assert theirs == {"ids": ours.ids, "questionLength": ours.question_length, "bounds": ours.bounds}


def test_a_stopped_run_resumes_to_the_same_weights(arguments, run, tmp_path):
    assert main([*arguments, "-o", str(tmp_path), "--minutes", "0"]) == 0
    assert not (tmp_path / "reader").exists()
    assert main([*arguments, "-o", str(tmp_path)]) == 0
    assert (tmp_path / "steps.jsonl").read_text() == (run / "steps.jsonl").read_text()


def test_a_run_is_not_resumed_with_other_settings(arguments, run, capsys):
    assert main([*arguments, "-o", str(run), "--seed", "1"]) == 1
    assert "other settings" in capsys.readouterr().err
