"""The real verifiers library against the real `godwit environment`. Only the model is scripted."""

import asyncio
import json
import os
import subprocess
import sys
import threading
import tomllib
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import verifiers.v1 as vf
from pydantic import TypeAdapter
from renderers import RendererConfig
from verifiers.v1.configs.client import EvalClientConfig
from verifiers.v1.configs.select import SelectConfig
from verifiers.v1.episode import TrainRunInfo, TrainWorkInfo
from verifiers.v1.utils.loaders import load_environment, resolve_env_config
from verifiers.v1.utils.trace_store import write_episode

from godwit_train.errors import TrainError
from godwit_train.godwit import Godwit, find_godwit
from godwit_verifiers.log import log_round

ROOT = Path(__file__).parents[2]
CONFIG = tomllib.loads(Path(__file__).with_name("rl.toml").read_text())
[SOURCE] = CONFIG["orchestrator"]["train"]["source"]
KIASMA = "W8042215"
ROWS = [
    {"id": "kiasma", "question": "Where would I find Kiasma?", "gold_refs": [KIASMA]},
    {"id": "absent", "question": "Where is the Zorblax Museum in Helsinki?", "expect": "absent"},
]
ANSWER = {"content": f'That is Kiasma.\n{{"map": [{{"ref": "{KIASMA}"}}]}}'}


def search(turn):
    arguments = json.dumps({"query": "Kiasma", "lat": 60.17, "lng": 24.94})
    call = {
        "id": f"own-{turn}",
        "type": "function",
        "function": {"name": "search_places", "arguments": arguments},
    }
    return {"content": None, "tool_calls": [call]}


def finder(messages):
    return ANSWER if messages[-1]["role"] == "tool" else search(0)


@contextmanager
def endpoint(reply):
    """An OpenAI-compatible server. `reply` gives a message, or a status and an error."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            said = reply(json.loads(self.rfile.read(int(self.headers["content-length"])))["messages"])
            if isinstance(said, tuple):
                status, body = said[0], {"error": {"message": said[1]}}
            else:
                finish = said.get("finish", "tool_calls" if "tool_calls" in said else "stop")
                choice = {"index": 0, "message": {"role": "assistant", **said}, "finish_reason": finish}
                status = 200
                body = {
                    "id": "1",
                    "object": "chat.completion",
                    "created": 0,
                    "model": "m",
                    "choices": [choice],
                }
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def serve(folder, *flags):
    bank = folder / "train.jsonl"
    bank.write_text("".join(f"{json.dumps(row)}\n" for row in ROWS))
    harness = ["--pack", str(ROOT / "dist/sample.godwit"), "--quick", "--workers", "1"]
    return Godwit(find_godwit(os.environ.get("GODWIT")), harness).serve(bank, flags)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("bank")) as address:
        yield address


def roll_out(url, reply, *, task="kiasma", protocol="finch", group=1, **agent):
    """Plays a group with the `env` table of rl.toml."""
    taskset = {**SOURCE["env"]["taskset"], "url": url, "protocol": protocol}
    env = load_environment(resolve_env_config({"taskset": taskset, "agent": SOURCE["env"]["agent"] | agent}))
    [chosen] = env.taskset.include(ids=[task])

    async def run(address):
        client = EvalClientConfig(base_url=address, api_key_var="SCRIPTED_MODEL_KEY")
        context = vf.ModelContext(client=client, model="m", sampling=vf.SamplingConfig())
        async with env.serving():
            return await asyncio.gather(*(env.run_slot(slot, context) for slot in env.slots(chosen, group)))

    with endpoint(reply) as address:
        return asyncio.run(run(address))


def trace_of(*given, **named):
    [episode] = roll_out(*given, **named)
    return episode.traces[0]


def test_a_group_of_finch_episodes_is_rewarded_and_only_the_models_turns_are_sampled(url):
    episodes = roll_out(url, finder, group=8)
    assert [(episode.ok, episode.traces[0].reward) for episode in episodes] == [(True, 1)] * 8
    trace = episodes[0].traces[0]
    turns = [(node.message.role, node.sampled) for node in trace.nodes]
    assert turns == [
        ("system", False),
        ("user", False),
        ("assistant", True),
        ("tool", False),
        ("assistant", True),
    ]
    [result] = trace.tool_messages
    assert result.tool_call_id == "own-0"
    assert f"{KIASMA} | " in result.content
    assert len(trace.tools) == 6
    assert trace.info["godwit"]["shape"] == "plain"


def test_an_answer_from_memory_earns_nothing(url):
    trace = trace_of(url, lambda _: ANSWER)
    assert (trace.ok, trace.reward) == (True, 0)
    assert "search" in trace.info["godwit"]["gates"]


@pytest.mark.parametrize(("task", "reward"), [("absent", 1), ("kiasma", 0)])
def test_a_compact_decline_after_a_search_is_rewarded_only_when_right(url, task, reward):
    def reply(messages):
        return {"content": '{"search": "museum"}' if len(messages) == 2 else '{"decline": true}'}

    trace = trace_of(url, reply, task=task, protocol="compact")
    assert (trace.reward, trace.num_turns, trace.num_branches) == (reward, 2, 1)


def test_an_episode_stays_one_sequence_when_its_tools_are_withdrawn(url):
    def reply(messages):
        return ANSWER if "budget exhausted" in messages[-1]["content"] else search(len(messages))

    trace = trace_of(url, reply)
    assert (trace.reward, trace.num_turns, trace.num_branches) == (1, 5, 1)
    assert trace.info["godwit"]["capped"]


def overflowing(messages):
    return search(0) if len(messages) == 2 else (400, "This model's maximum context length is 9 tokens")


@pytest.mark.parametrize(
    ("reply", "limits"),
    [
        (finder, {"max_turns": 1}),
        (overflowing, {}),
        (lambda messages: {**finder(messages), **({"finish": "length"} if len(messages) > 2 else {})}, {}),
    ],
)
def test_running_out_of_room_earns_nothing_and_is_not_dropped(url, reply, limits):
    trace = trace_of(url, reply, **limits)
    assert (trace.ok, trace.reward, trace.info["godwit"]["gates"]) == (True, 0, ["protocol"])


def test_a_failure_of_the_models_server_drops_the_rollout(url):
    trace = trace_of(url, lambda _: (404, "No such model"))
    assert (trace.ok, trace.last_error.type, trace.rewards) == (False, "ProviderError", {})


def test_a_failure_of_the_judge_drops_the_rollout(tmp_path):
    with endpoint(lambda _: {"content": "Hm."}) as judge, serve(tmp_path, "--judge", f"{judge}#m") as url:
        trace = trace_of(url, finder)
    assert (trace.ok, trace.rewards) == (False, {"passed": None})
    assert "The judge failed" in trace.last_error.message


def test_the_command_line_of_verifiers_finds_the_taskset(url, tmp_path):
    with endpoint(finder) as address:
        model = ["-m", "m", "--client.base-url", address, "--client.api-key-var", "SCRIPTED_MODEL_KEY"]
        local = ["--env.agent.runtime.type", "subprocess", "--no-push", "--no-rich", "-o", str(tmp_path)]
        command = [Path(sys.executable).with_name("vf-eval"), "godwit-verifiers", "--env.taskset.url", url]
        subprocess.run(
            [*command, *model, *local], check=True, env={**os.environ, "PYTHONPATH": str(ROOT / "train")}
        )
    [saved] = tmp_path.rglob("traces.jsonl")
    results = [json.loads(line)["traces"][0]["info"]["godwit"] for line in saved.read_text().splitlines()]
    assert {result["id"]: result["reward"] for result in results} == {"kiasma": 1, "absent": 0}
    with pytest.raises(TrainError, match="no episodes of training"):
        log_round(tmp_path, "grpo-1", [saved])


def test_saved_episodes_become_a_training_folder(url, tmp_path):
    episodes = [*roll_out(url, finder, group=2), *roll_out(url, lambda _: (404, "Gone"))]
    for step, episode in zip([1, 2, 2], episodes, strict=True):
        episode.record_run(TrainRunInfo(id="run", work=TrainWorkInfo(step=step)))
        write_episode(tmp_path, episode)
    for name in ["one", "two", "one"]:
        assert log_round(tmp_path / "run", name, [tmp_path / "traces.jsonl"]) == 3
    lines = [json.loads(line) for line in (tmp_path / "run/episodes.jsonl").read_text().splitlines()]
    assert [line["round"] for line in lines] == ["one"] * 3 + ["two"] * 3
    assert [(line["step"], line["slot"], line["reward"]) for line in lines[:3]] == [
        (1, 0, 1),
        (2, 0, 1),
        (2, 1, None),
    ]


def test_the_renderer_and_the_selection_in_the_configuration_are_valid():
    assert TypeAdapter(RendererConfig).validate_python(CONFIG["orchestrator"]["renderer"]).name == "qwen3.5"
    assert SelectConfig.model_validate(SOURCE["select"]).seed == 41
