"""`godwit-train`, as a user runs it."""

import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock
from support import BANK, COMMAND, HARNESS, KIASMA, ROOT, demonstrations, write_rows

from godwit_train.cli import main
from godwit_train.files import Log
from godwit_train.recipe import read_recipe

TEST = [{"id": "t1", "question": "How do I find the Kiasma museum?", "gold_refs": [KIASMA]}]
RECIPE = """
model = {model}
protocol = "compact"
test = "test.jsonl"
harness = {harness}

[sft]
rows = "sft.jsonl"
epochs = 60
learning_rate = 0.01
batch = 2
micro_batch = 2

[grpo]
bank = "train.jsonl"
rounds = 2
steps = 2
questions = 2
learning_rate = 1e-4
"""


@pytest.fixture
def train(tiny, environment, tmp_path, monkeypatch, capfd):
    """Runs the command in a folder with a recipe and its data, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    write_rows(Path("test.jsonl"), TEST)
    write_rows(Path("train.jsonl"), BANK)
    write_rows(Path("sft.jsonl"), demonstrations(environment, "compact"))
    Path("recipe.toml").write_text(RECIPE.format(model=json.dumps(str(tiny)), harness=json.dumps(HARNESS)))

    def run(*flags):
        status = main(["recipe.toml", "-o", "my run", "--godwit", shlex.join(COMMAND), *flags])
        return status, *capfd.readouterr()

    return run


def edit(name, old, new):
    assert old in Path(name).read_text()
    Path(name).write_text(Path(name).read_text().replace(old, new))


@pytest.mark.skipif(not os.environ.get("GODWIT_NODE_LLAMA_CPP"), reason="GGUF needs .ci/models.sh")
def test_every_stage_is_trained_exported_evaluated_and_charted(train, tiny, convertible):
    edit("recipe.toml", str(tiny), str(convertible))
    stages, run = ["stock", "sft", "grpo-1", "grpo-2"], Path("my run")
    assert train("--until", "sft", "--no-eval")[:2] == (0, "")
    assert not (run / "grpo-1").exists()

    status, output, errors = train()
    assert status == 0, errors
    assert [line.partition(":")[0] for line in output.splitlines()] == stages
    rounds = Log(run / "rounds.jsonl").read()
    assert [line["round"] for line in rounds] == stages
    assert all(len(Log(run / line["eval"] / "rollouts.jsonl").read()) == 1 for line in rounds)
    assert len({(run / stage / "model-q8_0.gguf").read_bytes()[-100_000:] for stage in stages}) == 4
    assert len(Log(run / "episodes.jsonl").read()) == 2 * 2 * 2 * 8

    def written():
        return {path: path.stat().st_mtime_ns for path in run.glob("*/**/*") if path.is_file()}

    before = written()
    assert train() == (0, output, "")
    assert written() == before

    subprocess.run([*COMMAND, "report", run, "-o", "site"], check=True)
    assert "grpo-2" in Path("site/index.html").read_text()


def test_work_under_other_settings_is_neither_continued_nor_lost(train):
    edit("recipe.toml", "epochs = 60", "epochs = 1")
    assert train("--until", "sft", "--no-eval")[0] == 0
    edit("recipe.toml", "epochs = 1", "epochs = 2")
    status, _, errors = train("--until", "sft", "--no-eval")
    assert (status, "other settings (epochs), and is kept" in errors) == (0, True)

    Path("my run/sft/checkpoints").mkdir()
    Path("my run/sft/model").rename("my run/sft/checkpoints/checkpoint-1")
    status, _, errors = train("--no-eval")
    assert (status, "other settings (epochs); restore them" in errors) == (1, True)
    assert Path("my run/sft/checkpoints/checkpoint-1/model.safetensors").exists()


def test_the_environment_refuses_the_tests_questions(train):
    edit("recipe.toml", "epochs = 60", "epochs = 1")
    write_rows(Path("train.jsonl"), [*BANK, {**TEST[0], "id": "renamed"}])
    status, _, errors = train("--no-eval")
    assert status == 1
    assert '"renamed" of train.jsonl is also in test.jsonl' in errors


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("recipe.toml", "epochs", "epoch", "sft.epoch: there is no such key"),
        ("recipe.toml", "epochs = 60", "epochs = ", "is not TOML"),
        ("recipe.toml", "steps = 2", "steps = 0", "grpo.steps: Input should be greater than 0"),
        ("recipe.toml", "steps = 2", "group = 12", "micro_batch must divide group"),
        ("recipe.toml", '"compact"', '"short"', "'finch' or 'compact'"),
        ("recipe.toml", "train.jsonl", "gone.jsonl", "gone.jsonl: No such file"),
        (
            "sft.jsonl",
            '"completion"',
            '"reply"',
            "Line 1 of sft.jsonl cannot be used (completion: Field required)",
        ),
        ("sft.jsonl", '"assistant"', '"Assistant"', "completion.role: Input should be"),
        ("train.jsonl", '{"id": "hopeless"', '{id: "hopeless"', "Line 2 of train.jsonl"),
        ("test.jsonl", json.dumps(TEST[0]), "", "test.jsonl has no rows"),
        ("test.jsonl", json.dumps(TEST[0]), json.dumps(BANK[0]), "answers a question of test.jsonl"),
    ],
)
def test_bad_input_gets_one_sentence_before_any_work(train, name, old, new, message):
    edit(name, old, new)
    status, _, errors = train()
    assert (status, errors.count("\n")) == (1, 1)
    assert message in errors
    assert not Path("my run").exists()


def test_files_saved_on_windows_are_read(train):
    for path in map(Path, ["recipe.toml", "sft.jsonl", "test.jsonl", "train.jsonl"]):
        path.write_text(f"{path.read_text()}\n", encoding="utf-8-sig", newline="\r\n")
    assert train("--until", "stock", "--no-eval")[0] == 0


def test_one_run_at_a_time_writes_to_a_folder(train):
    with FileLock("my run/.lock"):
        assert train() == (1, "", "Another run is writing to my run.\n")


def test_the_shipped_recipes_are_valid():
    stages = {path.stem: read_recipe(path).stages()[:4] for path in (ROOT / "train/recipes").glob("*.toml")}
    assert stages == dict.fromkeys(["smollm2-compact", "qwen3.5-finch"], ["stock", "sft", "grpo-1", "grpo-2"])  # noqa: RUF024
