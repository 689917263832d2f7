"""Runs act beside a loopback GitHub, in a network namespace from which nothing else can be reached."""

import fcntl
import os
import pickle
import socket
import struct
import subprocess
import sys
from pathlib import Path

from tests.github.loopback import serving

ISOLATE = ["unshare", "--net"] if os.geteuid() == 0 else ["unshare", "--net", "--map-root-user"]
SET_INTERFACE_FLAGS = 0x8914
UP = 0x1


def run_isolated(command, github, folder, environment):
    """Returns the finished process, and the GitHub as the run left it."""
    exchange = folder / "exchange.pickle"
    exchange.write_bytes(pickle.dumps((command, github, folder, environment)))
    subprocess.run([*ISOLATE, sys.executable, "-m", __name__, exchange], cwd=Path(__file__).parents[2], check=True)
    return pickle.loads(exchange.read_bytes())


def _inside(exchange):
    command, github, folder, environment = pickle.loads(exchange.read_bytes())
    with socket.socket() as control:
        fcntl.ioctl(control, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", UP))
    with serving(github):
        hosts = ["--env", f"GITHUB_API_URL={github.url}", "--env", f"GITHUB_GRAPHQL_URL={github.url}/graphql"]
        hosts += ["--env", f"GITHUB_SERVER_URL={github.url}"]
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        done = subprocess.run([*command, *hosts], cwd=folder, env=environment, timeout=600, **output)
    exchange.write_bytes(pickle.dumps((done, github)))


if __name__ == "__main__":
    _inside(Path(sys.argv[1]))
