"""Usage: make_gguf.py REPOSITORY FILE. Fetches a SmolLM2 model from Hugging Face and writes it as GGUF."""

import json
import sys
import tempfile
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import hf_hub_download


def read_tensors(file):
    """The names and values of a safetensors file in bfloat16, a type that NumPy lacks."""
    data = file.read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    for name, entry in json.loads(data[8:start]).items():
        if name != "__metadata__":
            assert entry["dtype"] == "BF16"
            begin, end = entry["data_offsets"]
            halves = np.frombuffer(data, np.uint16, (end - begin) // 2, start + begin)
            yield name, (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])


def add_settings(out, config):
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_block_count(config["num_hidden_layers"])
    out.add_head_count(config["num_attention_heads"])
    out.add_head_count_kv(config["num_key_value_heads"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_rope_freq_base(config["rope_theta"])
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])


def add_tokenizer(out, tokenizer, chat_template):
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    out.add_token_list(tokens)
    out.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
    out.add_token_merges(tokenizer["model"]["merges"])
    out.add_add_bos_token(False)
    out.add_chat_template(chat_template)


def add_tensors(out, file, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head = config["hidden_size"] // config["num_attention_heads"]
    for name, values in read_tensors(file):
        # llama.cpp rotates neighbouring rows of a head, and transformers its two halves.
        if ".q_proj." in name or ".k_proj." in name:
            values = values.reshape(-1, 2, head // 2, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
        name = names.get_name(name, try_suffixes=[".weight"])
        if values.ndim == 1:
            out.add_tensor(name, values)
        else:
            eight_bits = gguf.GGMLQuantizationType.Q8_0
            out.add_tensor(name, gguf.quantize(values, eight_bits), raw_dtype=eight_bits)


def main(repository, file):
    with tempfile.TemporaryDirectory() as downloads:

        def fetch(name):
            return Path(hf_hub_download(repository, name, cache_dir=downloads))

        config, tokenizer, chat = (
            json.loads(fetch(f"{name}.json").read_text())
            for name in ("config", "tokenizer", "tokenizer_config")
        )
        out = gguf.GGUFWriter(file, "llama")
        add_settings(out, config)
        add_tokenizer(out, tokenizer, chat["chat_template"])
        add_tensors(out, fetch("model.safetensors"), config)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
