"""`godwit environment` as a taskset and harness for verifiers and prime-rl, under the id `godwit-verifiers`."""

from .harness import GodwitHarness
from .taskset import GodwitTaskset

__all__ = ["GodwitHarness", "GodwitTaskset"]
