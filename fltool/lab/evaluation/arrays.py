"""Frozen values made of arrays, kept in the cache as `.npz` files with no pickle in them."""

import io
import json
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_type_hints

import numpy as np

from fltool.storage import write_atomically

_hints = cache(get_type_hints)


def save_value[Value](path: Path, value: Value) -> Value:
    """Returns the value. A cache that cannot be written costs only time."""
    arrays: dict[str, Any] = {}

    def outline(part: Any) -> Any:
        if is_dataclass(part):
            return {field.name: outline(getattr(part, field.name)) for field in fields(part)}
        if isinstance(part, Enum):
            return {"member": part.value}
        if isinstance(part, Mapping):
            return {"keys": list(part), "rows": outline(np.array(list(part.values())))}
        if isinstance(part, np.ndarray):
            name = str(len(arrays))
            arrays[name] = part
            return name
        return part

    arrays["outline"] = np.frombuffer(json.dumps(outline(value)).encode(), np.uint8)
    content = io.BytesIO()
    np.savez(content, **arrays)
    with suppress(OSError):
        write_atomically(path, content.getvalue())
    return value


def load_value[Value](path: Path, kind: type[Value]) -> Value | None:
    """None if the file is missing or damaged."""

    def rebuild(part: Any, hint: Any) -> Any:
        if isinstance(part, dict) and "rows" in part:
            return dict(zip(part["keys"], arrays[part["rows"]], strict=True))
        if isinstance(part, dict) and "member" in part:
            return hint(part["member"])
        if isinstance(part, dict):
            made: Any = next(option for option in (hint, *get_args(hint)) if is_dataclass(option))
            return made(**{name: rebuild(inner, _hints(made)[name]) for name, inner in part.items()})
        if isinstance(part, str):
            return arrays[part]
        return tuple(part) if isinstance(part, list) else part

    try:
        with np.load(path, allow_pickle=False) as arrays:
            value: Value = rebuild(json.loads(arrays["outline"].tobytes()), kind)
    except OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile:
        return None
    return value
