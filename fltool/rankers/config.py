"""The `config.json` of the GRACE and default model folders."""

import json
from pathlib import Path
from typing import Any

from fltool.errors import FltoolError
from fltool.features.build import FEATURE_VERSION
from fltool.storage import write_atomically

FORMAT = 1
FILE = "config.json"
REMEDY = "Give --models a folder that `fltool export` wrote"


def read_config(folder: Path) -> dict[str, Any]:
    path = folder / FILE
    try:
        config: dict[str, Any] = json.loads(path.read_bytes())
        too_new = config["format"] > FORMAT or config["features"] > FEATURE_VERSION
    except OSError as error:
        raise FltoolError(path, f"cannot read the model: {error.strerror}", REMEDY) from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise FltoolError(path, f"this is not a model's config ({error!r})", REMEDY) from error
    if too_new:
        raise FltoolError(path, "a newer fltool made this model", "Upgrade fltool")
    return config


def write_config(folder: Path, **settings: object) -> None:
    config = {"format": FORMAT, "features": FEATURE_VERSION, **settings}
    write_atomically(folder / FILE, json.dumps(config, indent=1).encode() + b"\n")
