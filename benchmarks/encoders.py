"""The neural model's encoder under PyTorch and under ONNX Runtime, on one ordinary paper.

pip install onnx onnxruntime; python benchmarks/encoders.py [CORPUS]
"""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from timeit import repeat

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic

from scisumm.corpus.download import find_corpus
from scisumm.systems.consensus.meaning import load_encoder
from scisumm.text import encoders

INPUTS = ["input_ids", "attention_mask"]


class LastLayer(torch.nn.Module):
    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, input_ids, attention_mask):
        return self.model(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state


def export(tokeniser, model, path):
    example = tokeniser(["A sentence.", "A longer sentence."], padding=True, return_tensors="pt")
    torch.onnx.export(
        LastLayer(model).eval(),
        tuple(example[name] for name in INPUTS),
        path,
        input_names=INPUTS,
        output_names=["states"],
        dynamic_axes={name: {0: "texts", 1: "pieces"} for name in [*INPUTS, "states"]},
        dynamo=False,
    )


def encode_by_onnx(tokeniser, session, texts):
    vectors = {}
    for batch in encoders.batches([len(text) for text in texts]):
        options = {"padding": True, "truncation": True, "max_length": encoders.MAX_PIECES}
        inputs = tokeniser([texts[i] for i in batch], return_tensors="np", **options)
        (states,) = session.run(None, {name: inputs[name] for name in INPUTS})
        sums = (states * inputs["attention_mask"][..., None]).sum(axis=1)
        vectors |= zip(batch, sums / np.linalg.norm(sums, axis=1, keepdims=True), strict=True)
    return np.array([vectors[i] for i in range(len(texts))])


def start_up(code):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", code], check=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    topics = find_corpus(*sys.argv[1:]).split("train-2018").topics
    texts = [f"passage: {text}" for topic in topics for text in topic.paper.texts][:280]
    tokeniser, model = load_encoder()
    expected = encoders.encode(tokeniser, model, texts)
    with tempfile.TemporaryDirectory() as scratch:
        files = {"ONNX": Path(scratch, "e5.onnx"), "ONNX, 8 bits": Path(scratch, "e5-int8.onnx")}
        export(tokeniser, model, files["ONNX"])
        quantize_dynamic(*files.values())
        loading = "from scisumm.systems.consensus.meaning import load_encoder; load_encoder()"
        engines = {"PyTorch": (partial(encoders.encode, tokeniser, model), loading)}
        for name, file in files.items():
            engines[name] = (
                partial(encode_by_onnx, tokeniser, onnxruntime.InferenceSession(file)),
                "import scisumm.systems.consensus.meaning, tokenizers, onnxruntime; "
                f"onnxruntime.InferenceSession({str(file)!r})",
            )
        first = None
        for name, (encode, loading) in engines.items():
            loaded = min(start_up(loading) for _ in range(3))
            encoded = min(repeat(partial(encode, texts), number=1, repeat=3))
            first = first or loaded + encoded
            print(
                f"{name}: start {loaded:.1f} s, {len(texts)} texts {encoded:.1f} s, "
                f"{(loaded + encoded) / first:.2f} of PyTorch's time; "
                f"largest error {np.abs(encode(texts) - expected).max():.0e}"
            )
