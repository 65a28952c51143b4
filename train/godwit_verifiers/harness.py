"""Passes turns between the model and the server, in process: a rollout starts no program and no tool server."""

import ssl
from functools import partial
from typing import Any, cast

import verifiers.v1 as vf
from openai import APIStatusError, AsyncOpenAI, DefaultAsyncHttpxClient, omit
from verifiers.v1.harnesses.utils.compaction import is_context_overflow

from godwit_train.client import Message, Observation

from .server import off_loop, server_at
from .taskset import EPISODE_KEY, GodwitData

# Loading certificates for each rollout would cost more than its episode does.
_TLS = ssl.create_default_context()


def _answering(calls: list[dict[str, Any]], added: list[Message]) -> list[Message]:
    """The server numbers calls for itself, and the conversation must use the model's ids."""
    results = [{**result, "tool_call_id": call["id"]} for call, result in zip(calls, added, strict=False)]
    return [*results, *added[len(results) :]]


class GodwitHarness(vf.Harness[vf.HarnessConfig]):
    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace[GodwitData],
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> vf.ProgramResult:
        task = cast(GodwitData, data)
        opening = await off_loop(partial(server_at(task.url).reset, task.id, task.protocol))
        trace.info[EPISODE_KEY] = opening.episode
        http = DefaultAsyncHttpxClient(verify=_TLS, trust_env=False)
        async with AsyncOpenAI(base_url=endpoint, api_key=secret, http_client=http, timeout=None) as model:
            try:
                await self._play(model, ctx.model, trace, task, opening)
            except APIStatusError as error:
                # Running out of turns or context is the model's doing: the unfinished episode earns 0.
                if trace.stop_condition is None and not is_context_overflow(error):
                    raise vf.ProviderError(str(error), status_code=error.status_code) from error
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")

    async def _play(
        self, model: AsyncOpenAI, name: str, trace: vf.Trace[GodwitData], task: GodwitData, seen: Observation
    ) -> None:
        # The conversation only grows, even when the tools are withdrawn, so it trains as one sequence.
        messages: list[Any] = list(seen.messages)
        tools: Any = seen.tools or omit
        while not seen.done:
            reply = await model.chat.completions.create(
                model=name, messages=messages, tools=tools, max_tokens=seen.max_tokens
            )
            choice = reply.choices[0]
            turn = choice.message.model_dump(exclude_none=True)
            calls = turn.get("tool_calls", [])
            step = partial(server_at(task.url).step, seen.episode, turn.get("content", ""), tool_calls=calls)
            seen = await off_loop(partial(step, truncated=choice.finish_reason == "length"))
            trace.info[EPISODE_KEY] = seen.episode
            messages += [turn, *_answering(calls, seen.added)]
