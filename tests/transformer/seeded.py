"""Small models with seeded random weights, in the layouts that the real ones are published in.

They know nothing: they prove the arithmetic, never the quality. Python's own generator makes the same
weights everywhere, so references recorded from them stay true.
"""

import json
import random
import string
import struct
from pathlib import Path

WORDS = """the and in at of to is was my she he with for lives works moved takes met said about person city
drug symptom company product head tail entities paris maya chen aspirin acme fever user""".split()  # noqa: SIM905
LETTERS = string.ascii_letters + string.digits + "éüßøЖж中文"
ENDINGS = ["s", "ed", "ing", "er", "th", "an", "on", "ti", "es"]
LABELS = ["O", "B-PER", "I-PER", "B-Sign_symptom", "I-Sign_symptom", "B-LOC", "I-LOC"]
GLINER_MARKERS = ["SEP_STRUCT", "SEP_TEXT", "P", "C", "E", "R", "L", "EXAMPLE", "OUTPUT", "DESCRIPTION"]


def write_json(file, value):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(value))


class Tensors:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.values = {}

    def add(self, name, shape, spread, centre=0.0):
        count = shape[0] * (shape[1] if len(shape) == 2 else 1)
        draw = self.random.random
        self.values[name] = (shape, [centre + (draw() * 2 - 1) * spread for _ in range(count)])

    def linear(self, name, outputs, inputs, gain=1.0, weight=".weight", bias=".bias"):
        self.add(name + weight, [outputs, inputs], gain * (3 / inputs) ** 0.5)
        self.add(name + bias, [outputs], 0.2)

    def stack(self, name, suffixes, widths, gain=1.4):
        for suffix, inputs, outputs in zip(suffixes, widths, widths[1:], strict=False):
            self.linear(f"{name}.{suffix}", outputs, inputs, gain)

    def norm(self, name, size):
        self.add(name + ".weight", [size], 0.3, centre=1.0)
        self.add(name + ".bias", [size], 0.1)

    def save(self, folder, dtype="F32"):
        header, data = {"__metadata__": {"format": "pt"}}, bytearray()
        for name, (shape, values) in self.values.items():
            packed = struct.pack(f"<{len(values)}{'e' if dtype == 'F16' else 'f'}", *values)
            if dtype == "BF16":
                packed = b"".join(packed[at + 2 : at + 4] for at in range(0, len(packed), 4))
            header[name] = {
                "dtype": dtype,
                "shape": shape,
                "data_offsets": [len(data), len(data) + len(packed)],
            }
            data += packed
        text = json.dumps(header).encode()
        text += b" " * (-len(text) % 8)
        (folder / "model.safetensors").write_bytes(struct.pack("<Q", len(text)) + text + data)


def word_pieces(folder, lower, added=()):
    """Writes vocab.txt, and returns the number of ids."""
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *string.punctuation, *LETTERS, *WORDS]
    pieces += ["##" + piece for piece in [*LETTERS, *(e for e in ENDINGS if len(e) > 1)]]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "vocab.txt").write_text("\n".join(pieces) + "\n", encoding="utf-8")
    write_json(folder / "tokenizer_config.json", {"do_lower_case": lower, "tokenizer_class": "BertTokenizer"})
    if added:
        write_json(folder / "added_tokens.json", {word: len(pieces) + n for n, word in enumerate(added)})
    return len(pieces) + len(added)


def unigram_pieces(folder, markers=()):
    """Writes tokenizer.json as transformers 5 does for DeBERTa-v3, and returns the number of ids."""
    draw = random.Random(5).random
    specials = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"]
    pieces = ["▁", *LETTERS, *string.punctuation, *ENDINGS, *("▁" + p for p in [*WORDS, *"aeiost().,"])]
    vocab = [[p, 0.0] for p in specials] + [[p, round(-3 - 6 * draw(), 3)] for p in dict.fromkeys(pieces)]
    added = ["[MASK]", *(f"[{marker}]" for marker in markers)]
    ids = [*enumerate(specials), *enumerate(added, len(vocab))]
    flags = {"special": True, **dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)}
    steps = [
        {"type": "Replace", "pattern": {"Regex": r"\s{2,}|[\n\r\t]"}, "content": " "},
        {"type": "NFC"},
        {"type": "Strip", "strip_left": False, "strip_right": True},
    ]
    write_json(
        folder / "tokenizer.json",
        {
            "version": "1.0",
            "added_tokens": [{"id": n, "content": token, **flags} for n, token in ids],
            "normalizer": {"type": "Sequence", "normalizers": steps},
            "pre_tokenizer": {
                "type": "Metaspace",
                "replacement": "▁",
                "prepend_scheme": "always",
                "split": True,
            },
            "model": {"type": "Unigram", "unk_id": 3, "vocab": vocab, "byte_fallback": False},
        },
    )
    write_json(folder / "tokenizer_config.json", {"tokenizer_class": "DebertaV2Tokenizer", "unk_id": 3})
    return len(vocab) + len(added)


def encoder(tensors, prefix, family, vocabulary, hidden, positions=128):
    """Adds the weights of two layers, and returns their config."""
    tensors.add(prefix + "embeddings.word_embeddings.weight", [vocabulary, hidden], 1)
    tensors.norm(prefix + "embeddings.LayerNorm", hidden)
    config = {"model_type": family, "vocab_size": vocabulary, "max_position_embeddings": positions}
    if family == "distilbert":
        config |= {"dim": hidden, "n_layers": 2, "n_heads": 2, "hidden_dim": 2 * hidden}
        stem, norms = "transformer.layer", ["sa_layer_norm", "output_layer_norm"]
        names = [*(f"attention.{name}_lin" for name in ("q", "k", "v", "out")), "ffn.lin1", "ffn.lin2"]
    else:
        config |= {"hidden_size": hidden, "num_hidden_layers": 2, "num_attention_heads": 2}
        config |= {"intermediate_size": 2 * hidden, "type_vocab_size": 2 if family == "bert" else 0}
        stem, norms = "encoder.layer", ["attention.output.LayerNorm", "output.LayerNorm"]
        ending = "" if family == "bert" else "_proj"
        names = [f"attention.self.{name}{ending}" for name in ("query", "key", "value")]
        names += ["attention.output.dense", "intermediate.dense", "output.dense"]

    if family == "deberta-v2":
        config |= {"relative_attention": True, "position_buckets": 256, "max_position_embeddings": 512}
        config |= {"max_relative_positions": -1, "norm_rel_ebd": "layer_norm", "share_att_key": True}
        config |= {"pos_att_type": ["p2c", "c2p"], "position_biased_input": False}
        tensors.add(prefix + "encoder.rel_embeddings.weight", [512, hidden], 1)
        tensors.norm(prefix + "encoder.LayerNorm", hidden)
    else:
        tensors.add(prefix + "embeddings.position_embeddings.weight", [positions, hidden], 0.5)
    if family == "bert":
        tensors.add(prefix + "embeddings.token_type_embeddings.weight", [2, hidden], 0.3)

    shapes = (
        [(hidden, hidden, 1.5)] * 2 + [(hidden, hidden)] * 2 + [(2 * hidden, hidden), (hidden, 2 * hidden)]
    )
    for layer in range(2):
        for name, shape in zip(names, shapes, strict=True):
            tensors.linear(f"{prefix}{stem}.{layer}.{name}", *shape)
        for name in norms:
            tensors.norm(f"{prefix}{stem}.{layer}.{name}", hidden)
    return config


def classifier(folder, family="bert", dtype="F32"):
    """Its width is no multiple of a vector's, so the kernels' remainders are used."""
    tensors, hidden = Tensors(family), 44
    if family == "deberta-v2":
        vocabulary, prefix, name = unigram_pieces(folder), "deberta.", "DebertaV2"
    else:
        vocabulary = word_pieces(folder, lower=True, added=["ibuprofen", "covid-19"])
        prefix, name = family + ".", {"bert": "Bert", "distilbert": "DistilBert"}[family]
    config = encoder(tensors, prefix, family, vocabulary, hidden)
    tensors.linear("classifier", len(LABELS), hidden, 3)
    tensors.save(folder, dtype)
    config |= {"architectures": [name + "ForTokenClassification"], "id2label": dict(enumerate(LABELS))}
    write_json(folder / "config.json", config)


def tagger(folder, tags, sureness=8.0):
    """A classifier built to give each word of `tags` its label, and any other piece "O"."""
    tensors, hidden = Tensors("tagger"), 16
    config = encoder(tensors, "bert.", "bert", word_pieces(folder, lower=True), hidden)
    labels = list(dict.fromkeys(["O", *tags.values()]))
    # With every layer at zero, a piece's embedding reaches the head.
    for name, (shape, values) in tensors.values.items():
        tensors.values[name] = (shape, [float(name.endswith("LayerNorm.weight"))] * len(values))
    table = tensors.values["bert.embeddings.word_embeddings.weight"][1]
    for row, piece in enumerate((folder / "vocab.txt").read_text(encoding="utf-8").splitlines()):
        table[row * hidden + labels.index(tags.get(piece, "O"))] = 1.0
    head = [sureness / 4 * (row == column) for row in range(len(labels)) for column in range(hidden)]
    tensors.values["classifier.weight"] = ([len(labels), hidden], head)
    tensors.values["classifier.bias"] = ([len(labels)], [0.0] * len(labels))
    tensors.save(folder)
    config |= {"architectures": ["BertForTokenClassification"], "id2label": dict(enumerate(labels))}
    write_json(folder / "config.json", config)


def sentence_encoder(folder, poolings=("mean_tokens",), normalize=True):
    tensors, hidden = Tensors("sentences"), 32
    config = encoder(tensors, "", "bert", word_pieces(folder, lower=False), hidden)
    tensors.save(folder)
    write_json(folder / "config.json", config | {"architectures": ["BertModel"]})
    write_json(folder / "sentence_bert_config.json", {"max_seq_length": 48, "do_lower_case": False})
    modes = ("cls_token", "mean_tokens", "max_tokens", "mean_sqrt_len_tokens")
    flags = {f"pooling_mode_{mode}": mode in poolings for mode in modes}
    write_json(folder / "1_Pooling/config.json", {"word_embedding_dimension": hidden, **flags})
    modules = [("", "Transformer"), ("1_Pooling", "Pooling"), ("2_Normalize", "Normalize")][: 2 + normalize]
    write_json(
        folder / "modules.json",
        [
            {"idx": n, "name": str(n), "path": path, "type": f"sentence_transformers.models.{kind}"}
            for n, (path, kind) in enumerate(modules)
        ],
    )


def gliner(folder, counting="count_lstm_v2"):
    tensors, size = Tensors(counting), 32
    config = encoder(tensors, "encoder.", "deberta-v2", unigram_pieces(folder, GLINER_MARKERS), size)
    for name, inputs in (("project_start", size), ("project_end", size), ("out_project", 2 * size)):
        tensors.stack(f"span_rep.span_rep_layer.{name}", "03", [inputs, 4 * size, size])
    tensors.stack("classifier", "02", [size, 2 * size, 1])
    tensors.stack("count_pred", "02", [size, 2 * size, 20])
    # Counts stay small, as a trained model's do, and zero is among them.
    tensors.values["count_pred.2.bias"] = ([20], [-2, 0, 0, 0] + [-20] * 16)
    tensors.add("count_embed.pos_embedding.weight", [20, size], 1)
    for side in ("ih", "hh"):
        tensors.linear("count_embed.gru.", 3 * size, size, weight=f"weight_{side}_l0", bias=f"bias_{side}_l0")
    if counting == "count_lstm":
        tensors.stack("count_embed.projector", "02", [2 * size, 4 * size, size], gain=0.9)
    else:
        name = "count_embed.transformer."
        tensors.linear(name + "in_projector", 128, size)
        tensors.stack(name + "out_projector", "024", [128 + size, size, size, size], gain=0.9)
        for layer in (f"{name}transformer.layers.{n}." for n in range(2)):
            tensors.linear(layer + "self_attn.in_proj_", 384, 128, weight="weight", bias="bias")
            tensors.linear(layer + "self_attn.out_proj", 128, 128)
            tensors.linear(layer + "linear1", 256, 128)
            tensors.linear(layer + "linear2", 128, 256)
            tensors.norm(layer + "norm1", 128)
            tensors.norm(layer + "norm2", 128)
    tensors.save(folder)
    write_json(folder / "encoder_config/config.json", config)
    settings = {"model_type": "extractor", "model_name": "seeded", "max_width": 8, "token_pooling": "first"}
    write_json(folder / "config.json", settings | {"counting_layer": counting})


MAKERS = {
    "bert": classifier,
    "distilbert": lambda folder: classifier(folder, "distilbert", "F16"),
    "deberta": lambda folder: classifier(folder, "deberta-v2", "BF16"),
    "sentences": sentence_encoder,
    "sentences-joined": lambda folder: sentence_encoder(
        folder, ("cls_token", "max_tokens", "mean_sqrt_len_tokens"), False
    ),
    "gliner": gliner,
    "gliner-lstm": lambda folder: gliner(folder, "count_lstm"),
}


def make(name, parent):
    """The folder of that model under `parent`, made unless it is there."""
    folder = Path(parent) / name
    if not folder.exists():
        MAKERS[name](folder)
    return folder
