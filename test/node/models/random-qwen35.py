"""Writes a tiny Qwen3.5 with random weights, to test Finch's architecture and template without its weights.

Usage: python random-qwen35.py TOKENIZER_FOLDER TEMPLATE_FILE OUTPUT_FOLDER
"""

import sys
from pathlib import Path

import torch
from transformers import AutoTokenizer, Qwen3_5ForCausalLM, Qwen3_5TextConfig

tokenizer_folder, template_file, output = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(tokenizer_folder)
tokenizer.chat_template = Path(template_file).read_text(encoding="utf-8")
tokenizer.save_pretrained(output)

torch.manual_seed(0)
config = Qwen3_5TextConfig(
    vocab_size=len(tokenizer),
    bos_token_id=tokenizer.bos_token_id,
    eos_token_id=tokenizer.eos_token_id,
    max_position_embeddings=4096,
    hidden_size=64,
    intermediate_size=128,
    num_hidden_layers=4,
    num_attention_heads=2,
    num_key_value_heads=1,
    linear_key_head_dim=32,
    linear_value_head_dim=32,
    linear_num_key_heads=2,
    linear_num_value_heads=2,
    # Large weights make the output depend on the whole prompt, so that a wrongly restored state shows.
    initializer_range=0.3,
    # Declared but absent, as after fine-tuning.
    mtp_num_hidden_layers=1,
)
model = Qwen3_5ForCausalLM(config)
# As initialised, a recurrent layer forgets within a few tokens, and every prompt ends alike.
for name, weights in model.named_parameters():
    if name.endswith("A_log"):
        torch.nn.init.constant_(weights, -6.0)
model.save_pretrained(output)
