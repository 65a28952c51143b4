"""Writes the reader as the two files that Godwit loads."""

from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer

from .network import Reader


def export(reader: Reader, tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    ids = torch.ones((1, 8), dtype=torch.long)
    with TemporaryDirectory() as scratch:
        exact = Path(scratch) / "reader.onnx"
        reader.bert.set_attn_implementation("eager")
        torch.onnx.export(
            reader.cpu().eval(),
            (ids, torch.zeros_like(ids)),
            exact,
            input_names=["ids", "sides"],
            output_names=["fit", "starts", "ends"],
            dynamic_axes={name: {1: "pieces"} for name in ("ids", "sides", "starts", "ends")},
            opset_version=17,
            dynamo=False,
        )
        # With the full eight bits, sums overflow on x86 processors that lack VNNI, and scores would differ.
        quantize_dynamic(
            exact, folder / "reader.onnx", weight_type=QuantType.QInt8, per_channel=True, reduce_range=True
        )
