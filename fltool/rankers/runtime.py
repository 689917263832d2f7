"""ONNX Runtime sessions that run where they were asked to, or say why they cannot."""

import contextlib
import io
import os
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from fltool.errors import FltoolError
from fltool.errors import runtime as messages

CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
FATAL_ONLY = 4
OLDEST_CUDA = 13


class NoRuntimeError(FltoolError):
    """ONNX Runtime is not there, so no model can run. All that needs no model still works."""


def load_runtime() -> Any:
    """The `onnxruntime` module, with its telemetry and its log turned off. Raises `NoRuntimeError`."""
    # Read once, as the library loads: its own switch would come too late for the first event.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except ImportError as error:
        raise NoRuntimeError(*messages.NO_RUNTIME.error("ONNX Runtime", reason=error).args) from error
    onnxruntime.disable_telemetry_events()
    onnxruntime.set_default_logger_severity(FATAL_ONLY)
    return onnxruntime


class Network:
    """`device` is `cpu`, `cuda`, or `auto` for CUDA as long as it works. The attribute names the one really used."""

    def __init__(self, path: Path, device: str = "cpu") -> None:
        self.path = path
        self._runtime = load_runtime()
        self._needs_gpu = device == "cuda"
        with_cuda = device != "cpu" and CUDA in self._runtime.get_available_providers()
        try:
            self.session = self._open(with_cuda)
        except FltoolError as error:
            if not with_cuda:
                raise
            self.session = self._open(with_cuda=False)  # If this fails too, the fault is the model's.
            if self._needs_gpu:
                raise _driver_problem() or _gpu_failure(error.__cause__) from error
        if self._needs_gpu and not with_cuda:
            raise messages.WHEEL_WITHOUT_CUDA.error("--device cuda")
        if self._needs_gpu and self.device != "cuda":
            raise _driver_problem() or messages.NO_CUDA_LIBRARIES.error("--device cuda")

    @property
    def device(self) -> str:
        return "cuda" if CUDA in self.session.get_providers() else "cpu"

    def run(self, **inputs: NDArray[Any]) -> list[NDArray[Any]]:
        """Inputs that the model does not read are left out."""
        try:
            return list(self.session.run(None, {entry.name: inputs[entry.name] for entry in self.session.get_inputs()}))
        except (KeyError, self._runtime.capi.onnxruntime_pybind11_state.InvalidArgument) as error:
            raise messages.MODEL_MISFIT.error(self.path) from error
        except Exception as error:  # the library's errors share no narrower base
            if self.device == "cpu":
                raise messages.MODEL_FAILED.error(self.path, reason=_one_line(error)) from error
            if self._needs_gpu:
                raise _gpu_failure(error) from error
        self.session = self._open(with_cuda=False)
        return self.run(**inputs)

    def _open(self, with_cuda: bool) -> Any:
        options = self._runtime.SessionOptions()
        options.log_severity_level = FATAL_ONLY
        # Fusing operators takes longer than it saves in a model that runs once.
        options.graph_optimization_level = self._runtime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS") == "1")
        # Spinning threads would take the cores from the rest of a run that lasts a second.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # TF32 would round scores differently from the CPU.
        providers = [(CUDA, {"use_tf32": 0}), CPU] if with_cuda else [CPU]
        try:
            with contextlib.redirect_stdout(io.StringIO()):  # the library reports missing CUDA parts on stdout
                if with_cuda:
                    self._runtime.preload_dlls()
                session = self._runtime.InferenceSession(self.path.read_bytes(), options, providers=providers)
        except Exception as error:
            raise messages.UNLOADABLE_MODEL.error(self.path, reason=error) from error
        session.disable_fallback()
        return session


def _driver_problem() -> FltoolError | None:
    import ctypes

    try:
        driver = ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
    except OSError:
        return messages.NO_DRIVER.error("--device cuda")
    version = ctypes.c_int()
    driver.cuDriverGetVersion(ctypes.byref(version))
    major, rest = divmod(version.value, 1000)  # 12040 is CUDA 12.4
    if 0 < major < OLDEST_CUDA:
        return messages.OLD_DRIVER.error("--device cuda", version=f"{major}.{rest // 10}")
    if code := driver.cuInit(0):
        return messages.NO_DEVICE.error("--device cuda", code=code)
    return None


def _gpu_failure(error: BaseException | None) -> FltoolError:
    return messages.GPU_FAILED.error("--device cuda", reason=_one_line(error))


def _one_line(error: BaseException | None) -> str:
    return " ".join(str(error).split())
