"""A trained state as a model folder."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from numpy.typing import NDArray

from fltool.features.text.similarity import Lexicon
from fltool.lab.training.onnx_export import export_checked
from fltool.lab.training.similarity.fit import load_network, read_state_config
from fltool.rankers.similarity import CONFIG_FILE, FORMAT
from fltool.storage import write_atomically

# Files and methods in each trial of an exported network.
TRIAL_SIZES = ((7, 12), (1, 0), (128, 3000))

CARD = """# Similarity model

Ranks a Java project's files and methods from the text of an issue. fltool's `docs/how-it-works.md` has the method.

| File | Content |
|---|---|
| `paper.onnx` | The five-feature network of Cheng, Yan and Khan |
| `default.onnx` | The network that ranks an issue when no build has failed |
| `lexicon.npz` | Skip-gram vectors for {terms:,} terms, with each term's IDF and whether it is a noun |
| `config.json` | The format version, and the features that each network reads |

{provenance}
"""


def export(state: Mapping[str, NDArray[Any]], lexicon: Lexicon, folder: Path, provenance: str = "") -> None:
    """`provenance` is Markdown for the card: the training data, the command, and any held-out accuracy."""
    config = read_state_config(state)
    widths = {
        "paper": (len(config.paper_inputs), len(config.paper_inputs)),
        "default": (len(config.file_inputs), len(config.method_inputs)),
    }
    random = torch.Generator().manual_seed(0)
    for name, (file_width, method_width) in widths.items():
        trials = [
            (torch.rand(files, file_width, generator=random), torch.rand(methods, method_width, generator=random))
            for files, methods in TRIAL_SIZES
        ]
        axes = {"files": {0: "file_count"}, "methods": {0: "method_count"}}
        export_checked(
            load_network(state, name), trials, folder / f"{name}.onnx", axes, ["file_scores", "method_scores"]
        )
    lexicon.save(folder)
    write_atomically(folder / CONFIG_FILE, json.dumps({"format": FORMAT, **asdict(config)}, indent=1).encode() + b"\n")
    card = CARD.format(terms=len(lexicon.terms) - 1, provenance=provenance).strip()
    write_atomically(folder / "README.md", f"{card}\n".encode())
