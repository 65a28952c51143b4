"""The server's rows as tasks, scored by the server."""

from collections.abc import Iterator

import verifiers.v1 as vf

from godwit_train.client import EnvironmentFailure, Protocol
from godwit_train.errors import TrainError

from .server import off_loop, server_at

EPISODE_KEY = "godwit_episode"
RESULT_KEY = "godwit"


class GodwitData(vf.TaskData):
    """The gold stays on the server, so no trace holds it."""

    id: str
    url: str
    protocol: Protocol
    category: str | None = None


class GodwitTask(vf.Task[GodwitData]):
    @property
    def key(self) -> str:
        return f"{self.data.protocol}/{self.data.id}"

    @vf.reward
    async def passed(self, trace: vf.Trace[GodwitData]) -> float:
        """Raising drops the rollout, which is what a failure of the tools or the judge deserves."""
        if trace.is_timeout:
            raise EnvironmentFailure("The rollout ran out of time.")
        result = await off_loop(lambda: server_at(self.data.url).reward(trace.info[EPISODE_KEY]))
        trace.info[RESULT_KEY] = result.model_dump()
        if result.reward is None:
            raise EnvironmentFailure(result.dropped)
        return result.reward


class GodwitConfig(vf.TasksetConfig):
    url: str = "http://127.0.0.1:4640"
    """Where `godwit environment` listens."""
    protocol: Protocol = "finch"


class GodwitTaskset(vf.Taskset[GodwitTask, GodwitConfig]):
    def load(self) -> Iterator[GodwitTask]:
        if self.system_prompt is not None:
            raise TrainError(
                'The server holds the system prompt; give "godwit environment" --prompt instead.'
            )
        url, protocol = self.config.url, self.config.protocol
        for task in server_at(url).tasks():
            data = GodwitData(  # type: ignore[call-arg]  # mypy misses an inherited default
                id=task.id, prompt=task.question, url=url, protocol=protocol, category=task.category
            )
            yield GodwitTask(data, self.config.task)
