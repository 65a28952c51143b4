"""The blocking client, for code that runs on verifiers' event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from godwit_train.client import Environment

Reply = TypeVar("Reply")

# As many as the client has connections. The loop's own few threads would all wait on a slow judge.
_THREADS = ThreadPoolExecutor(100)


@cache
def server_at(url: str) -> Environment:
    return Environment(url)


async def off_loop(request: Callable[[], Reply]) -> Reply:
    return await asyncio.get_running_loop().run_in_executor(_THREADS, request)
