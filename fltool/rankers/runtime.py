"""ONNX Runtime sessions that run where they were asked to, or say why they cannot."""

import contextlib
import io
import os
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from fltool.errors import FltoolError

# Read once, as the library loads: its own switch would come too late for the first event.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime
from onnxruntime.capi.onnxruntime_pybind11_state import InvalidArgument

CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
FATAL_ONLY = 4
REMEDY = "Make it again with `fltool export`"


class Network:
    """`device` is `cpu`, `cuda`, or `auto` for CUDA where it works. The attribute names the one really used."""

    def __init__(self, path: Path, device: str = "cpu") -> None:
        onnxruntime.disable_telemetry_events()
        onnxruntime.set_default_logger_severity(FATAL_ONLY)
        self.path = path
        self.session = self._open(with_cuda=device != "cpu" and CUDA in onnxruntime.get_available_providers())
        self.device = "cuda" if CUDA in self.session.get_providers() else "cpu"
        if device == "cuda" and self.device != "cuda":
            raise FltoolError(
                "--device cuda",
                f"ONNX Runtime cannot use a GPU: {_why_no_cuda()}",
                "Install fltool with its gpu extra on a machine with an NVIDIA driver for CUDA 13, or use --device cpu",
            )

    def _open(self, with_cuda: bool) -> Any:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = FATAL_ONLY
        # Fusing operators takes longer than it saves in a model that runs once.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS") == "1")
        # Spinning threads would take the cores from the rest of a run that lasts a second.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # TF32 would round scores differently from the CPU.
        providers = [(CUDA, {"use_tf32": 0}), CPU] if with_cuda else [CPU]
        try:
            with contextlib.redirect_stdout(io.StringIO()):  # the library reports missing CUDA parts on stdout
                if with_cuda:
                    onnxruntime.preload_dlls()
                session = onnxruntime.InferenceSession(self.path.read_bytes(), options, providers=providers)
        except Exception as error:  # the library's errors share no narrower base
            raise FltoolError(self.path, f"cannot load the model ({error})", REMEDY) from error
        session.disable_fallback()
        return session

    def run(self, **inputs: NDArray[Any]) -> list[NDArray[Any]]:
        """Inputs that the model does not read are left out."""
        try:
            return list(self.session.run(None, {entry.name: inputs[entry.name] for entry in self.session.get_inputs()}))
        except (KeyError, InvalidArgument) as error:
            raise FltoolError(self.path, "the model does not fit its config", REMEDY) from error


def _why_no_cuda() -> str:
    import ctypes

    if CUDA not in onnxruntime.get_available_providers():
        return "the installed onnxruntime wheel is built without CUDA"
    try:
        driver = ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
    except OSError:
        return "there is no NVIDIA driver"
    if code := driver.cuInit(0):
        return f"the NVIDIA driver finds no usable device (CUDA error {code})"
    return "the CUDA 13 or cuDNN 9 libraries did not load"
