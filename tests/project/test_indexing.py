import os
import subprocess
import sys

import pytest

from fltool.project.java import indexing, parser


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Enough files for a helper, in a folder that also has a module to catch a careless import."""
    monkeypatch.setenv("FLTOOL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(os, "process_cpu_count", lambda: 2)
    root = tmp_path / "my project"
    root.mkdir()
    (root / "json.py").write_text("raise SystemExit(3)")
    files = {f"Café{n}.java": f"class C{n} {{ int m{n}() {{ return {n}; }} }}".encode() for n in range(100)}
    for name, content in files.items():
        (root / name).write_bytes(content)
    return root, files


@pytest.fixture
def helpers(monkeypatch):
    started, real = [], subprocess.Popen

    def start(*arguments, **options):
        started.append(real(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", start)
    return started


def test_what_a_helper_parsed_is_not_parsed_again(project, helpers, monkeypatch):
    root, files = project
    expected = [parser.parse_java(content).encode() for content in files.values()]
    monkeypatch.setattr(sys, "path", [os.path.abspath(entry) for entry in sys.path])  # noqa: PTH100
    monkeypatch.chdir(root)
    for _ in range(2):
        indexing.index_ahead(root, (*files, "Gone.java"))
    assert [helper.wait() for helper in helpers] == [0]
    monkeypatch.setattr(parser, "parse_java", None)
    assert [file.encode() for file in indexing.parse_all(list(files.values()))] == expected


@pytest.mark.parametrize("fate", ["runs beside it", "is killed", "cannot start"])
def test_the_result_does_not_depend_on_the_helper(project, helpers, monkeypatch, fate):
    root, files = project
    monkeypatch.setattr(indexing, "BATCH_BYTES", 100)
    if fate == "cannot start":
        monkeypatch.setattr(sys, "executable", str(root / "no python"))
    indexing.index_ahead(root, tuple(files))
    if fate == "is killed":
        helpers[0].kill()
    assert [file.names for file in indexing.parse_all(list(files.values()))] == [[f"m{n}"] for n in range(100)]


def test_the_helpers_of_one_project_end_when_the_next_begins(project, helpers):
    root, files = project
    indexing.index_ahead(root, tuple(files))
    indexing.index_ahead(root, tuple(files)[:10])
    assert [helper.returncode is not None for helper in helpers] == [True]


def test_a_small_project_gets_no_helper(project, helpers):
    root, files = project
    indexing.index_ahead(root, tuple(files)[:10])
    assert not helpers
