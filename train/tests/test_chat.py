import copy

import pytest
from support import demonstrations
from trl.chat_template_utils import qwen3_5_nothink_chat_template

from godwit_train.chat import Chat
from godwit_train.errors import TrainError


@pytest.mark.parametrize("template", [None, qwen3_5_nothink_chat_template], ids=["smollm2", "qwen3.5"])
def test_turns_joined_in_an_episode_read_as_the_template_writes_them(tokenizer, environment, template):
    chat = Chat(copy.deepcopy(tokenizer))
    chat.tokenizer.chat_template = template or tokenizer.chat_template
    chat.teach_tools()
    assert (chat.tokenizer.chat_template == template) == bool(template)
    call, answer, _ = demonstrations(environment, "finch")
    turn = chat.completion(call["prompt"], call["completion"][0], call["tools"])
    seen = environment.step(environment.reset("kiasma", "finch").episode, chat.text(turn))
    assert "SEARCH RESULTS" in seen.added[0]["content"]

    joined = chat.prompt(call["prompt"], call["tools"]) + turn + chat.between_turns(turn, seen.added)
    assert tokenizer.decode(joined) == tokenizer.decode(chat.prompt(answer["prompt"], answer["tools"]))


def test_a_turn_that_was_cut_off_is_closed_for_the_model(tokenizer):
    chat = Chat(tokenizer)
    between = chat.between_turns([100], [{"role": "user", "content": "More"}])
    assert (
        tokenizer.decode(between) == "<|im_end|>\n<|im_start|>user\nMore<|im_end|>\n<|im_start|>assistant\n"
    )


@pytest.mark.parametrize(
    ("template", "message"),
    [
        (None, "no chat template"),
        ("{% for m in messages %}{{ m.content }}<|endoftext|>{% endfor %}", "use the compact"),
    ],
)
def test_a_model_that_cannot_play_is_refused(tokenizer, template, message):
    tokenizer = copy.deepcopy(tokenizer)
    tokenizer.chat_template = template
    with pytest.raises(TrainError, match=message):
        Chat(tokenizer).teach_tools()
