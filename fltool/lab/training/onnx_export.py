"""torch to ONNX, checked against torch before anything is written."""

import logging
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray

from fltool.errors import lab as messages
from fltool.rankers.runtime import Network
from fltool.storage import write_atomically

OPSET, IR_VERSION = 18, 10
TOLERANCE = 1e-3

type Sample = tuple[Mapping[str, NDArray[Any]], Sequence[NDArray[Any]]]


def export_checked(
    module: torch.nn.Module,
    examples: Sequence[tuple[torch.Tensor, ...]],
    path: Path,
    inputs: Mapping[str, Mapping[int, str]],
    outputs: Sequence[str],
) -> None:
    """`inputs` names each input's free axes. The first example is traced, so its free sizes must exceed 1."""
    module = module.cpu().eval()
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module,
            examples[0],
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_shapes=tuple(dict(axes) for axes in inputs.values()),
            opset_version=OPSET,
            dynamo=True,
            verbose=False,
        )
    assert program is not None
    samples: list[Sample] = []
    for example in examples:
        with torch.no_grad():
            result = module(*example)
        expected = [tensor.numpy() for tensor in (result if isinstance(result, tuple) else (result,))]
        samples.append(({name: tensor.numpy() for name, tensor in zip(inputs, example, strict=True)}, expected))
    write_checked(program.model_proto, samples, path)


def write_checked(model: onnx.ModelProto, samples: Sequence[Sample], path: Path) -> None:
    """Each sample is inputs and the outputs that the trained model gave for them."""
    model.ir_version = IR_VERSION
    graph = model.graph
    # The exporter notes the Python source of every node, with its paths.
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        del part.metadata_props[:]
    del graph.value_info[:]
    content = model.SerializeToString()
    with tempfile.TemporaryDirectory() as scratch:
        trial = Path(scratch, path.name)
        trial.write_bytes(content)
        network = Network(trial)
    for inputs, expected in samples:
        for got, wanted in zip(network.run(**inputs), expected, strict=True):
            if got.shape != wanted.shape or not np.allclose(got, wanted, rtol=TOLERANCE, atol=TOLERANCE):
                raise messages.EXPORT_DIFFERS.error(path)
    write_atomically(path, content)
