"""Turns conversations into one model's tokens, in the same way for demonstrations and for episodes."""

import json
from contextlib import suppress
from typing import Any

from transformers import PreTrainedTokenizerBase
from trl.chat_template_utils import qwen2_5_chat_template

from .client import Message, Tool
from .errors import TrainError

_MARK = "\ue000turn\ue000"
_QUESTION = {"role": "user", "content": "?"}


def _for_template(message: Message) -> Message:
    """OpenAI's format holds a call's arguments as JSON text, and chat templates want the object."""
    calls = []
    for call in message.get("tool_calls") or []:
        function = dict(call["function"])
        if isinstance(function["arguments"], str):
            function["arguments"] = json.loads(function["arguments"])
        calls.append({**call, "function": function})
    return {**message, "content": message.get("content") or "", **({"tool_calls": calls} if calls else {})}


class Chat:
    def __init__(self, tokenizer: PreTrainedTokenizerBase) -> None:
        if not tokenizer.chat_template:
            raise TrainError(
                f"{tokenizer.name_or_path} has no chat template; use an instruction-tuned model."
            )
        self.tokenizer = tokenizer
        # The token that ends a turn is not always the one that ends a document.
        self.end = self._encode(self._after_turn([], open_next=False))[0]

    def teach_tools(self) -> None:
        """Gives a ChatML model a template with tools, which is saved with it and so is used in evaluation too."""
        tool = {"type": "function", "function": {"name": "probe_tool", "description": "", "parameters": {}}}
        with suppress(Exception):
            text = self._render([_QUESTION], [tool])
            if "probe_tool" in text and "<tool_call>" in text:
                return
        if self.tokenizer.convert_ids_to_tokens(self.end) != "<|im_end|>":
            raise TrainError(
                f"{self.tokenizer.name_or_path} writes neither ChatML nor <tool_call>; use the compact protocol."
            )
        self.tokenizer.chat_template = qwen2_5_chat_template

    def prompt(self, messages: list[Message], tools: list[Tool] | None) -> list[int]:
        return self._encode(self._render(messages, tools))

    def completion(self, messages: list[Message], reply: Message, tools: list[Tool] | None) -> list[int]:
        """The tokens that a model would write as this reply, up to the end of its turn."""
        opening = self._render(messages, tools)
        whole = self._render([*messages, reply], tools, open_next=False)
        if not whole.startswith(opening):
            raise TrainError("The model's chat template writes a reply differently from how it asks for one.")
        tokens = self._encode(whole[len(opening) :])
        return tokens[: tokens.index(self.end) + 1] if self.end in tokens else tokens

    def between_turns(self, turn: list[int], added: list[Message]) -> list[int]:
        """What follows a sampled turn up to the next one. Sampled tokens are never tokenised again."""
        tokens = self._encode(self._after_turn(added))
        return tokens[1:] if turn[-1] == self.end else tokens

    def text(self, turn: list[int]) -> str:
        return str(self.tokenizer.decode(turn[:-1] if turn[-1] == self.end else turn))

    def _after_turn(self, added: list[Message], open_next: bool = True) -> str:
        messages: list[Message] = [_QUESTION, {"role": "assistant", "content": _MARK}, *added]
        return self._render(messages, None, open_next).partition(_MARK)[2]

    def _render(self, messages: list[Message], tools: list[Any] | None, open_next: bool = True) -> str:
        return str(
            self.tokenizer.apply_chat_template(
                [_for_template(message) for message in messages],
                tools=tools or None,
                tokenize=False,
                add_generation_prompt=open_next,
                enable_thinking=False,
            )
        )

    def _encode(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False))
