"""A model that is being trained: loading it, sampling its turns and saving it."""

import ctypes
import platform
import shutil
from pathlib import Path
from typing import Any, cast

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache, GenerationConfig, PreTrainedModel

from .chat import Chat
from .client import Protocol
from .errors import TrainError
from .prefix_tree import ATTENTION, PrefixTree, suits_trees


def has_fast_bf16() -> bool:
    if torch.cuda.is_available():
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    features = torch.cpu.get_capabilities()
    return any(features.get(name) for name in ("avx512_bf16", "amx_bf16"))


def _keep_freed_memory() -> None:
    """glibc hands each large tensor back to the system, and faulting it in again at every step is slow."""
    if platform.libc_ver()[0] == "glibc":
        mallopt, trim_threshold, mmap_max = ctypes.CDLL(None).mallopt, -1, -4
        mallopt(trim_threshold, -1)
        mallopt(mmap_max, 0)


class Policy:
    def __init__(self, source: str | Path, protocol: Protocol) -> None:
        if torch.cuda.device_count() > 1:
            raise TrainError(
                "These recipes use one GPU; choose it with CUDA_VISIBLE_DEVICES, or use prime-rl."
            )
        try:
            self.chat = Chat(AutoTokenizer.from_pretrained(source))
            # In 16 bits, most of GRPO's small updates would round away.
            model = AutoModelForCausalLM.from_pretrained(source, dtype=torch.float32)
        except (OSError, ValueError) as error:
            raise TrainError(f"Could not load {source} ({str(error).strip().splitlines()[0]}).") from error
        self.model: PreTrainedModel = model.cuda() if torch.cuda.is_available() else model
        self.uses_trees = suits_trees(self.model)
        if self.uses_trees:
            _keep_freed_memory()
            self.model.set_attn_implementation(ATTENTION)
        if protocol == "finch":
            self.chat.teach_tools()

    def save(self, folder: Path) -> None:
        partial = folder.with_name(f"{folder.name}.partial")
        shutil.rmtree(partial, ignore_errors=True)
        self.model.save_pretrained(partial)
        self.chat.tokenizer.save_pretrained(partial)
        partial.replace(folder)

    def sample(self, contexts: list[list[int]], limits: list[int], temperature: float) -> list[list[int]]:
        """A turn for each context. It ends with the end token, unless it met its limit."""
        was_training = self.model.training
        self.model.eval()
        try:
            with torch.no_grad(), torch.autocast(self.model.device.type, torch.bfloat16, has_fast_bf16()):
                sample = self._sample_as_tree if self.uses_trees else self._sample_padded
                return sample(contexts, limits, temperature)
        finally:
            self.model.train(was_training)

    def _sample_as_tree(
        self, contexts: list[list[int]], limits: list[int], temperature: float
    ) -> list[list[int]]:
        tree, cache = PrefixTree(), DynamicCache()
        turns: list[list[int]] = [[] for _ in contexts]
        paths = {row: tree.add(context) for row, context in enumerate(contexts)}
        while paths:
            logits = tree.logits(self.model, [path[-1] for path in paths.values()], cache)
            # Drawing from the running total is many times faster on a CPU than torch.multinomial.
            totals = (logits / temperature).softmax(-1).cumsum(-1)
            tokens = torch.searchsorted(totals, torch.rand(len(paths), 1) * totals[:, -1:])
            for row, token in zip(paths, tokens.flatten().tolist(), strict=True):
                turns[row].append(token)
            paths = {
                row: tree.add(turns[row][-1:], path)
                for row, path in paths.items()
                if turns[row][-1] != self.chat.end and len(turns[row]) < limits[row]
            }
        return turns

    def _sample_padded(
        self, contexts: list[list[int]], limits: list[int], temperature: float
    ) -> list[list[int]]:
        end, width = self.chat.end, max(map(len, contexts))
        padded = [[end] * (width - len(context)) + context for context in contexts]
        present = [[0] * (width - len(context)) + [1] * len(context) for context in contexts]
        # The model's own defaults would sample from another distribution than the one that is trained.
        settings = GenerationConfig(
            do_sample=True,
            temperature=temperature,
            top_k=0,
            top_p=1.0,
            repetition_penalty=1.0,
            max_new_tokens=max(limits),
            eos_token_id=end,
            pad_token_id=end,
            use_cache=True,
        )
        output = cast(Any, self.model).generate(
            torch.tensor(padded, device=self.model.device),
            attention_mask=torch.tensor(present, device=self.model.device),
            generation_config=settings,
        )
        turns = [row[width : width + limit].tolist() for row, limit in zip(output, limits, strict=True)]
        return [turn[: turn.index(end) + 1] if end in turn else turn for turn in turns]
