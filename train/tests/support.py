import json
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = [
    "node",
    "--import",
    (ROOT / "node_modules/tsx/dist/loader.mjs").as_uri(),
    str(ROOT / "src/cli/main.ts"),
]
HARNESS = ["--pack", str(ROOT / "dist/sample.godwit"), "--quick"]

KIASMA = "W8042215"
BANK = [
    {"id": "kiasma", "question": "Point me to Kiasma, please", "gold_refs": [KIASMA]},
    # No reply can earn a reward here, so its groups have no advantage.
    {
        "id": "hopeless",
        "question": "Show me Kiasma on the map",
        "gold_refs": [KIASMA],
        "answer_contains": ["xyzzy"],
    },
]
SEARCH = {"query": "Kiasma", "lat": 60.17, "lng": 24.94}


def write_rows(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path


def turn(observation, reply):
    completion = [{"role": "assistant", **reply}]
    return {
        "id": "kiasma",
        "prompt": observation.messages,
        "completion": completion,
        "tools": observation.tools,
    }


def demonstrations(environment, protocol):
    """A right ending and a wrong one, after a search under finch."""
    start = environment.reset("kiasma", protocol)
    if protocol == "compact":
        return [turn(start, {"content": text}) for text in ('{"pick": "A1"}', '{"decline": true}')]
    function = {"name": "search_places", "arguments": json.dumps(SEARCH)}
    calls = [{"id": "call_1", "type": "function", "function": function}]
    searched = environment.step(start.episode, "", tool_calls=calls)
    endings = [f'Try Kiasma.\n{{"map": [{{"ref": "{KIASMA}"}}]}}', 'No idea.\n{"map": []}']
    return [
        turn(start, {"content": None, "tool_calls": calls}),
        *(turn(searched, {"content": e}) for e in endings),
    ]
