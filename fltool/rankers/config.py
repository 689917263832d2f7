"""The `config.json` of the GRACE and default model folders."""

import json
from pathlib import Path
from typing import Any

from fltool.errors import ranking as messages
from fltool.features.build import FEATURE_VERSION
from fltool.storage import write_atomically

FORMAT = 2
FILE = "config.json"


def read_config(folder: Path) -> dict[str, Any]:
    """A config that is missing, malformed or from a newer fltool is an error."""
    path = folder / FILE
    try:
        config: dict[str, Any] = json.loads(path.read_bytes())
        too_new = config["format"] > FORMAT or config["features"] > FEATURE_VERSION
    except OSError as error:
        raise messages.MODEL_UNREADABLE.error(path, reason=error.strerror) from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise messages.NOT_A_CONFIG.error(path, reason=error) from error
    if too_new:
        raise messages.MODEL_TOO_NEW.error(path)
    return config


def write_config(folder: Path, **settings: object) -> None:
    """The settings as JSON, with the versions of the format and of the features."""
    config = {"format": FORMAT, "features": FEATURE_VERSION, **settings}
    write_atomically(folder / FILE, json.dumps(config, indent=1).encode() + b"\n")
