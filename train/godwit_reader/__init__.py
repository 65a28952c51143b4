"""Fine-tunes the reader: a cross-encoder that ranks a place, picks the words that answer, or declines."""

import os

# ONNX Runtime reads this as it loads, and would otherwise report its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
