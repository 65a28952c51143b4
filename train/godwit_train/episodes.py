"""Lets a policy play groups of episodes, keeping every token and who wrote it."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from .client import Environment, EnvironmentFailure, Observation, Result
from .errors import TrainError
from .policy import Policy
from .recipe import Grpo, Recipe

_REQUESTS_AT_ONCE = 16


@dataclass
class Episode:
    task: str
    prompt: list[int]
    observation: Observation | None = None
    #: Everything after the prompt: the model's turns, and what the environment put between them.
    completion: list[int] = field(default_factory=list)
    #: 1 for each token of the completion that the model wrote. Only those are trained on.
    written: list[int] = field(default_factory=list)
    result: Result | None = None

    def extend(self, tokens: list[int], *, by_model: bool) -> None:
        self.completion += tokens
        self.written += [int(by_model)] * len(tokens)

    def drop(self, reason: object) -> None:
        self.result = Result(id=self.task, reward=None, dropped=str(reason))

    @property
    def reward(self) -> float | None:
        return self.result.reward if self.result else None


class Player:
    def __init__(self, policy: Policy, environment: Environment, recipe: Recipe, settings: Grpo) -> None:
        self.policy = policy
        self.environment = environment
        self._protocol = recipe.protocol
        self._max_length = min(
            recipe.max_length, policy.model.config.get_text_config().max_position_embeddings
        )
        self._settings = settings

    def play(self, tasks: list[str]) -> list[Episode]:
        """A finished group for each task, in order."""
        size = self._settings.sample_batch
        with ThreadPoolExecutor(_REQUESTS_AT_ONCE) as pool:
            episodes = [episode for group in pool.map(self._open, tasks) for episode in group]
            while playing := [episode for episode in episodes if not episode.result]:
                # The tools work on one batch while the next is sampled.
                moves = [
                    pool.submit(self._move, episode, turn)
                    for start in range(0, len(playing), size)
                    for episode, turn in self._sample(playing[start : start + size])
                ]
                for move in moves:
                    move.result()
        reasons = [episode.result.dropped for episode in episodes if episode.result]
        if all(reasons):
            raise TrainError(
                f"Every episode of a batch was dropped ({reasons[0]}); mend that and run this again."
            )
        return episodes

    def _open(self, task: str) -> list[Episode]:
        chat = self.policy.chat
        group = [Episode(task, [chat.end]) for _ in range(self._settings.group)]
        try:
            observation = self.environment.reset(task, self._protocol)
            # A pack that fails can end an episode before its first turn.
            result = self.environment.reward(observation.episode) if observation.done else None
        except EnvironmentFailure as failure:
            for episode in group:
                episode.drop(failure)
            return group
        prompt = chat.prompt(observation.messages, observation.tools)
        if len(prompt) >= self._max_length:
            raise TrainError(
                f"The prompt of {task} has {len(prompt)} tokens, and the limit is {self._max_length}."
            )
        return [Episode(task, prompt, observation, result=result) for _ in group]

    def _room(self, episode: Episode) -> int:
        return self._max_length - len(episode.prompt) - len(episode.completion)

    def _sample(self, episodes: list[Episode]) -> list[tuple[Episode, list[int]]]:
        contexts = [episode.prompt + episode.completion for episode in episodes]
        limits = [
            min(self._room(each), (each.observation and each.observation.max_tokens) or self._max_length)
            for each in episodes
        ]
        return list(
            zip(episodes, self.policy.sample(contexts, limits, self._settings.temperature), strict=True)
        )

    def _move(self, episode: Episode, turn: list[int]) -> None:
        assert episode.observation
        chat = self.policy.chat
        episode.extend(turn, by_model=True)
        try:
            seen = self.environment.step(
                episode.observation.episode, chat.text(turn), truncated=turn[-1] != chat.end
            )
            episode.observation = seen
            between = [] if seen.done else chat.between_turns(turn, seen.added)
            if seen.done or len(between) >= self._room(episode):
                episode.result = self.environment.reward(seen.episode)
            else:
                episode.extend(between, by_model=False)
        except EnvironmentFailure as failure:
            episode.drop(failure)
