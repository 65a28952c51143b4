"""Real steps of SFT and GRPO, against the real environment."""

import pytest
import torch
from safetensors.torch import load_file
from support import KIASMA
from transformers import set_seed

from godwit_train.client import Environment, EnvironmentFailure
from godwit_train.difficulty import match_difficulty
from godwit_train.episodes import Player
from godwit_train.errors import TrainError
from godwit_train.files import Log
from godwit_train.grpo import grpo_trainer, train_grpo
from godwit_train.policy import Policy
from godwit_train.sft import sft_trainer, tokenised


@pytest.fixture
def stage(tmp_path):
    (tmp_path / "grpo-1").mkdir()
    return tmp_path / "grpo-1"


@pytest.fixture
def player_for(taught, environment):
    def make(protocol, max_length=2000, **changes):
        recipe, model = taught(protocol)
        settings = recipe.grpo.model_copy(update=changes)
        recipe = recipe.model_copy(update={"max_length": max_length})
        set_seed(1)
        return Player(Policy(model, protocol), environment, recipe, settings), settings

    return make


def weights(policy):
    return torch.cat([each.detach().flatten() for each in policy.model.parameters()])


def chance_of_the_right_pick(player):
    chat, start = player.policy.chat, player.environment.reset("kiasma", "compact")
    prompt = chat.prompt(start.messages, None)
    reply = chat.completion(start.messages, {"role": "assistant", "content": '{"pick": "A1"}'}, None)
    spread = (
        player.policy.model(torch.tensor([prompt + reply])).logits[0, len(prompt) - 1 : -1].log_softmax(-1)
    )
    return spread[range(len(reply)), reply].sum().exp().item()


def test_sft_scores_only_the_demonstrated_turn(taught, tiny):
    recipe, _ = taught("finch")
    policy = Policy(tiny, "finch")
    call, answer, _ = tokenised(policy, recipe, recipe.sft)
    decode = policy.chat.tokenizer.decode
    assert decode([token for token in call["labels"] if token >= 0]).startswith(
        '<tool_call>\n{"name": "search_places", "arguments": {"query": "Kiasma"'
    )
    assert "SEARCH RESULTS" in decode(answer["input_ids"])
    assert decode([token for token in answer["labels"] if token >= 0]) == (
        f'Try Kiasma.\n{{"map": [{{"ref": "{KIASMA}"}}]}}<|im_end|>'
    )


def test_sft_has_the_same_loss_with_trees_as_in_trl(taught, tmp_path):
    recipe, model = taught("compact")
    losses = []
    for uses_trees in (True, False):
        policy = Policy(model, "compact")
        policy.uses_trees = uses_trees
        settings = recipe.sft.model_copy(update={"epochs": 1, "micro_batch": 1})
        losses.append(sft_trainer(policy, recipe, settings, tmp_path / str(uses_trees)).train().training_loss)
    assert losses[0] == pytest.approx(losses[1], rel=0.05)


def test_a_round_trains_on_mixed_questions_and_favours_the_reward(player_for, stage):
    player, settings = player_for("compact", steps=4, learning_rate=1e-3, kl=0.001)
    before = chance_of_the_right_pick(player)
    train_grpo(player, settings, 1, stage)
    assert chance_of_the_right_pick(player) > before + 0.1
    assert {line["id"] for line in Log(stage / "probe.jsonl").read()} == {"kiasma", "hopeless"}
    log = Log(stage.parent / "episodes.jsonl").read()
    assert [(line["id"], line["step"], line["slot"]) for line in log] == [
        ("kiasma", step, slot) for step in range(1, 5) for slot in range(8)
    ]
    assert all(line["shape"] and (line["reward"] == 1) == (line["gates"] == []) for line in log)


@pytest.mark.parametrize("uses_trees", [True, False])
def test_tool_results_are_read_but_not_trained_on(player_for, stage, uses_trees):
    player, settings = player_for("finch", steps=1, group=6, micro_batch=6, temperature=0.7)
    player.policy.uses_trees = uses_trees
    trainer = grpo_trainer(player, settings, 1, stage, ["kiasma"])
    score, seen = trainer._get_per_token_logps_and_entropies, {}

    def watch(model, ids, present, kept, **options):
        scores = score(model, ids, present, kept, **options)
        scores[0].retain_grad()
        seen.update(ids=ids[:, -kept:], present=present[:, -kept:].bool(), scores=scores[0])
        return scores

    trainer._get_per_token_logps_and_entropies = watch
    before = weights(player.policy)
    trainer.train()

    log = Log(stage.parent / "episodes.jsonl").read()
    winner = next(line["slot"] for line in log if line["reward"] == 1)
    assert log[winner]["calls"] == 1
    ids, trained = seen["ids"][winner], seen["scores"].grad[winner] != 0
    decode = player.policy.chat.tokenizer.decode
    untrained = decode(ids[seen["present"][winner] & ~trained])
    assert untrained.startswith("\n<|im_start|>user\n<tool_response>\nSEARCH RESULTS")
    assert untrained.endswith("</tool_response><|im_end|>\n<|im_start|>assistant\n")
    assert decode(ids[trained]).startswith("<tool_call>")
    assert "</tool_call><|im_end|>Try Kiasma." in decode(ids[trained])
    assert not torch.equal(weights(player.policy), before)


def test_an_episode_has_the_tokens_that_its_conversation_would_have(player_for):
    player, _ = player_for("finch", group=2, temperature=0.1)
    chat = player.policy.chat
    episode = player.play(["kiasma"])[0]
    *earlier, last = episode.observation.messages
    tools = player.environment.reset("kiasma", "finch").tools
    assert [message["role"] for message in earlier] == ["system", "user", "assistant", "tool"]
    assert episode.prompt + episode.completion == chat.prompt(earlier, tools) + chat.completion(
        earlier, last, tools
    )


def test_an_episode_that_runs_out_of_room_earns_nothing(player_for, environment):
    start = environment.reset("kiasma", "finch")
    length = len(player_for("finch")[0].policy.chat.prompt(start.messages, start.tools))
    for room in (5, 70):
        player, _ = player_for("finch", max_length=length + room, group=2, temperature=0.1)
        for episode in player.play(["kiasma"]):
            assert episode.reward == 0
            assert len(episode.completion) <= room


def test_a_group_with_no_advantage_is_logged_and_changes_nothing(player_for, stage):
    player, settings = player_for("compact", kl=0.1)
    trainer = grpo_trainer(player, settings, 1, stage, ["hopeless"])
    trainer._compute_loss = lambda *_: pytest.fail("A loss was computed.")
    before = weights(player.policy)
    trainer.train()
    assert torch.equal(weights(player.policy), before)
    assert [line["reward"] for line in Log(stage.parent / "episodes.jsonl").read()] == [0] * 16


def test_a_failure_drops_the_episode_instead_of_punishing_it(player_for, stage, monkeypatch):
    reward = Environment.reward

    def lose_the_losers(self, episode):
        result = reward(self, episode)
        if result.reward == 0:
            raise EnvironmentFailure("The server is gone.")
        return result

    monkeypatch.setattr(Environment, "reward", lose_the_losers)
    player, settings = player_for("compact", steps=1, group=16)
    before = weights(player.policy)
    grpo_trainer(player, settings, 1, stage, ["kiasma"]).train()
    assert {line["reward"] for line in Log(stage.parent / "episodes.jsonl").read()} == {1, None}
    assert torch.equal(weights(player.policy), before)
    with pytest.raises(TrainError, match=r"Every episode .* dropped \(The server is gone"):
        player.play(["hopeless"])


def test_a_bank_with_nothing_to_learn_is_refused(player_for, stage, environment, monkeypatch):
    hopeless = [task for task in environment.tasks() if task.id == "hopeless"]
    monkeypatch.setattr(Environment, "tasks", lambda _: hopeless)
    player, settings = player_for("compact")
    with pytest.raises(TrainError, match="always right or always wrong"):
        match_difficulty(player, settings, 1, Log(stage / "probe.jsonl"))


def test_a_resumed_round_ends_as_an_unbroken_one_does(player_for, tmp_path):
    def run(name, stop_at=None):
        player, settings = player_for("compact", steps=5, save_every=2)
        (stage := tmp_path / name / "grpo-1").mkdir(parents=True, exist_ok=True)
        play, batches = player.play, []

        def play_or_stop(tasks):
            batches.append(tasks)
            if len(batches) == stop_at:
                raise KeyboardInterrupt
            return play(tasks)

        player.play = play_or_stop
        train_grpo(player, settings, 1, stage)
        return (
            load_file(stage / "model/model.safetensors"),
            Log(stage.parent / "episodes.jsonl").read(),
            batches,
        )

    whole, whole_log, _ = run("whole")
    # One batch probes, so this stops in step 4: after a checkpoint, and a step that was logged but not saved.
    with pytest.raises(KeyboardInterrupt):
        run("broken", stop_at=5)
    (tmp_path / "broken/grpo-1/checkpoints/checkpoint-4").mkdir()
    with (tmp_path / "broken/episodes.jsonl").open("a") as log:
        log.write('{"round": "grp')
    resumed, resumed_log, batches = run("broken")
    assert len(batches) == 3
    assert resumed_log == whole_log
    assert all(torch.equal(resumed[name], whole[name]) for name in whole)
