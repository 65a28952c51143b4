"""The environment's HTTP interface, as docs/environment.md describes it."""

import os
import time
from typing import Any, Literal

import httpx
from pydantic import BaseModel, ConfigDict

from .errors import TrainError

Protocol = Literal["finch", "compact"]
Message = dict[str, Any]
Tool = dict[str, Any]


class Task(BaseModel):
    id: str
    category: str | None = None
    question: str


class Observation(BaseModel):
    episode: str
    done: bool
    messages: list[Message]
    added: list[Message]
    tools: list[Tool] | None = None
    constraint: dict[str, Any] | None = None
    max_tokens: int | None = None


class Result(BaseModel):
    """An episode's score. Fields that are not named here are kept, for the log."""

    model_config = ConfigDict(extra="allow")

    id: str
    reward: float | None
    dropped: str | None = None
    shape: str | None = None
    gates: list[str] = []


class EnvironmentFailure(TrainError):
    """The server failed or gave no reply, which says nothing about the model: drop the episode."""


class Environment:
    """A running `godwit environment`. Threads may share one."""

    def __init__(self, url: str, *, attempts: int = 3, timeout: float = 300) -> None:
        key = os.environ.get("GODWIT_SERVER_KEY")
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._http = httpx.Client(base_url=url, headers=headers, timeout=timeout, trust_env=False)
        self._attempts = attempts

    def tasks(self) -> list[Task]:
        return [Task.model_validate(task) for task in self._send("GET", "tasks")["tasks"]]

    def reset(self, task_id: str, protocol: Protocol) -> Observation:
        return Observation.model_validate(self._send("POST", "reset", {"id": task_id, "protocol": protocol}))

    def step(
        self,
        episode: str,
        text: str,
        *,
        tool_calls: list[dict[str, Any]] | None = None,
        truncated: bool = False,
    ) -> Observation:
        body: dict[str, Any] = {"episode": episode, "text": text, "truncated": truncated}
        if tool_calls:
            body["tool_calls"] = tool_calls
        return Observation.model_validate(self._send("POST", "step", body))

    def reward(self, episode: str) -> Result:
        return Result.model_validate(self._send("POST", "reward", {"episode": episode}))

    def close(self) -> None:
        self._http.close()

    def _send(self, method: str, route: str, body: dict[str, Any] | None = None) -> Any:
        # The server keeps no state, so any request can be repeated.
        reason = ""
        for attempt in range(self._attempts):
            time.sleep(attempt / 2)
            try:
                response = self._http.request(method, f"/env/{route}", json=body)
            except httpx.TransportError as error:
                reason = str(error) or type(error).__name__
                continue
            if response.is_success:
                return response.json()
            reason = f"{response.status_code}: {response.text[:300]}"
            if not response.is_server_error:
                raise TrainError(f"The environment refused a request to /env/{route} ({reason}).")
        raise EnvironmentFailure(f"The environment failed on /env/{route} ({reason}).")
