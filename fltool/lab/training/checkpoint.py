"""All trained weights in one `.npz` file with no pickle in it, saved after each step so that training can resume."""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray

from fltool.errors import lab as messages
from fltool.storage import write_output

FORMAT = 2
LARGEST = 1 << 30


class Checkpoint:
    """`arrays` have keys such as `grace.score.weight`. `facts` is JSON: settings, configs and the steps done."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.arrays: dict[str, NDArray[Any]] = {}
        self.facts: dict[str, Any] = {"format": FORMAT}

    @classmethod
    def load(cls, path: Path) -> Self:
        """A file that is damaged, too large or from a newer fltool is an error."""
        checkpoint = cls(path)
        try:
            with np.load(path, allow_pickle=False) as stored:
                if sum(member.file_size for member in stored.zip.infolist()) > LARGEST:
                    raise ValueError("it unpacks to more than 1 GiB")
                checkpoint.arrays = dict(stored)
            checkpoint.facts = json.loads(checkpoint.arrays.pop("facts").tobytes())
            too_new = checkpoint.facts["format"] > FORMAT
        except (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
            raise messages.CHECKPOINT_UNREADABLE.error(path, reason=error) from error
        if too_new:
            raise messages.CHECKPOINT_TOO_NEW.error(path)
        return checkpoint

    def save(self) -> None:
        """Replaces the file in one step, so that an interruption leaves the earlier state."""
        content = io.BytesIO()
        arrays: dict[str, Any] = {**self.arrays, "facts": np.frombuffer(json.dumps(self.facts).encode(), np.uint8)}
        np.savez_compressed(content, **arrays)
        write_output(self.path, content.getvalue())

    def has(self, part: str) -> bool:
        return any(key.startswith(f"{part}.") for key in self.arrays)

    def put(self, part: str, tensors: Mapping[str, torch.Tensor]) -> None:
        """Replaces all that the part held."""
        self.drop(part)
        self.arrays |= {f"{part}.{name}": tensor.detach().cpu().numpy().copy() for name, tensor in tensors.items()}

    def drop(self, part: str) -> None:
        self.arrays = {key: array for key, array in self.arrays.items() if not key.startswith(f"{part}.")}

    def tensors(self, part: str) -> dict[str, torch.Tensor]:
        keys = [key for key in self.arrays if key.startswith(f"{part}.")]
        return {key.removeprefix(f"{part}."): torch.tensor(self.arrays[key]) for key in keys}

    def restore(self, part: str, module: torch.nn.Module) -> None:
        """Loads the part's weights into the module, ready to score. Weights that do not fit are an error."""
        try:
            module.load_state_dict(self.tensors(part))
        except RuntimeError as error:
            raise messages.WEIGHTS_MISSING.error(self.path, part=part) from error
        module.eval()
