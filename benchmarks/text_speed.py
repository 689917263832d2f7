#!/usr/bin/env python3
"""Times ranking from an issue alone, against the floor of loading the project's source from a warm cache."""

import argparse
import resource
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fltool.features.similarity import text_features
from fltool.java.cache import parse_all
from fltool.java.project import Project
from fltool.rankers.similarity import SimilarityModel
from fltool.readers.history import read_history
from fltool.readers.issue_file import read_issue
from fltool.readers.layout import find_sources
from fltool.storage import shipped


def processor_seconds() -> float:
    """Git's time included. Unlike the clock, it holds on a busy machine."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="a checkout; run twice, so that its source is cached")
    parser.add_argument("issue", type=Path, help="a file whose first line is the title")
    arguments = parser.parse_args()
    root, issue, seconds = arguments.root, read_issue(arguments.issue), {}

    @contextmanager
    def timed(step: str) -> Iterator[None]:
        start = processor_seconds()
        yield
        seconds[step] = processor_seconds() - start

    with timed("load the source"):
        paths = find_sources(root).main
        project = Project(dict(zip(paths, parse_all([(root / path).read_bytes() for path in paths]), strict=True)))
    with timed("read the history"):
        history, _ = read_history(root)
    with timed("features"):
        model = SimilarityModel(shipped("models") / "similarity")
        features = text_features(project, issue, history, model.lexicon, comments=True)
    with timed("open and run the network"):
        model.default(features)
    print(f"{project.main_files} files, {project.main_methods} methods, {len(history)} commits")
    for step, taken in seconds.items():
        print(f"{step:26} {taken:6.3f} s {taken / seconds['load the source']:5.2f}x")


if __name__ == "__main__":
    main()
