"""The README in each model folder: what the model is, and what it was trained on."""

from pathlib import Path

from fltool.lab.training.checkpoint import Checkpoint
from fltool.storage import write_atomically

DESCRIPTIONS = {
    "grace": """# GRACE model

The gated graph network of Lou et al. (ESEC/FSE 2021), which scores the methods in a graph of tests and statements.
`model.onnx` is the network, and `config.json` has its format and feature versions.""",
    "default": """# Default model

Ranks the methods of a failed build from all its evidence, the scores of the other two models included.
`network.onnx` is the graph network over calls and the scorer of lines, and `trees.onnx` the boosted trees.
`config.json` has the versions, the columns that they read, and the weights that blend and calibrate them.""",
}


def provenance(checkpoint: Checkpoint) -> str:
    """Markdown that says what each training run learned from, with any notes of the checkpoint."""
    runs, paragraphs = checkpoint.facts["runs"], []
    ranker_begun = max((number for number, run in enumerate(runs) if run.get("reused")), default=0)
    for number, run in enumerate(runs):
        cases, extra = (
            ", ".join(f"{project} ({count})" for project, count in run.get(part, {}).items())
            for part in ("cases", "extra")
        )
        if run.get("reused"):
            how = f"The default ranker was trained anew by `fltool train --reuse --seed {run['seed']}`"
        else:
            command = f"fltool train --seed {run['seed']} --epochs {run['epochs']} --loss {run['loss']}"
            how = f"{'Fine-tuned' if number else 'Trained'} by `{command}`"
        builds = (
            "the same builds" if number and run["cases"] == runs[number - 1]["cases"] else f"failing builds of {cases}"
        )
        reports = " The similarity networks also saw bug reports." if run["reports"] else ""
        paragraphs.append(f"{how} on {builds}.{reports}")
        if extra and number >= ranker_begun:
            paragraphs.append(f"The default ranker also saw extra cases of {extra}.")
    return "\n\n".join(["## Training", *paragraphs, *checkpoint.facts.get("notes", ())])


def write_card(folder: Path, checkpoint: Checkpoint) -> None:
    write_atomically(folder / "README.md", f"{DESCRIPTIONS[folder.name]}\n\n{provenance(checkpoint)}\n".encode())
