"""Counts how often one fault is reported as several causes, and two faults as one.

    python -m benchmarks.grouping INDEX TREES [--projects NAME ...] [--pairs 40]

INDEX and TREES are a folder of cases, as `fltool seed` writes it. Each case is a build with one fault.

A build with two faults is simulated by joining two seeded cases of one project. Their faults are in different files,
and neither's failing tests ran the other's faulty method, so each of those tests does what it did with its fault alone.
"""

import argparse
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from pathlib import Path
from random import Random

import numpy as np

from fltool.domain.evidence import Coverage, Evidence, Level, Results
from fltool.inputs.coverage.matrix import CoverageBuilder
from fltool.lab.cases.format import Case, read_evidence, read_index
from fltool.lab.evaluation.levels import at_level
from fltool.pipeline import Request, localize

LEVELS = (Level.RECORDED, Level.RERUN, Level.MERGED, Level.RESULTS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("index", type=Path)
    parser.add_argument("trees", type=Path)
    parser.add_argument("--projects", nargs="*", help="only the cases of these")
    parser.add_argument("--pairs", type=int, default=40, help="how many builds with two faults")
    arguments = parser.parse_args()
    cases = read_index(arguments.index, arguments.trees)
    cases = [case for case in cases if not arguments.projects or case.project in arguments.projects]
    counts = {level: Counter[str]() for level in LEVELS}

    for case in cases:
        evidence = replace(read_evidence(case), issue=None)
        for level, count in counts.items():
            count["one fault"] += 1
            # A single failing test cannot be split.
            if len(evidence.failures) > 1:
                count["several failures"] += 1
                count["falsely split"] += len(causes(evidence, level)) > 1
    with tempfile.TemporaryDirectory() as scratch:
        for evidence, of_one_fault in islice(two_faults(cases, Path(scratch)), arguments.pairs):
            for level, count in counts.items():
                found = causes(evidence, level)
                count["two faults"] += 1
                count["split rightly" if len(found) == 2 and of_one_fault in found else "split wrongly"] += (
                    len(found) > 1
                )
                count["not split"] += len(found) == 1

    columns = (
        "one fault",
        "several failures",
        "falsely split",
        "two faults",
        "split rightly",
        "split wrongly",
        "not split",
    )
    print(f"| Level | {' | '.join(columns)} |\n|---|{'---:|' * len(columns)}")
    for level, count in counts.items():
        print(f"| {level} | {' | '.join(str(count[column]) for column in columns)} |")


def causes(evidence: Evidence, level: Level) -> list[set[str]]:
    ranking = localize(Request(evidence.sources.root, evidence=at_level(evidence, level), budget=0))
    return [set(cause.tests) for cause in ranking.causes]


def two_faults(cases: Sequence[Case], scratch: Path) -> Iterator[tuple[Evidence, set[str]]]:
    """Each build, with the tests that its first fault fails. No case is used twice."""
    seeded = [case for case in cases if case.set.startswith("seeded") and case.faults and case.faults.methods]
    pairs = [(one, other) for one, other in combinations(seeded, 2) if one.project == other.project]
    Random(0).shuffle(pairs)
    used: set[str] = set()
    for one, other in pairs:
        if not used.isdisjoint((one.id, other.id)) or not _can_be_joined(one, other):
            continue
        first, second = read_evidence(one), read_evidence(other)
        if _runs_the_fault(first, other) or _runs_the_fault(second, one) or _failed(first) & _failed(second):
            continue
        used |= {one.id, other.id}
        tree = shutil.copytree(one.tree, scratch / one.id)
        shutil.copy(other.tree / _faulty_file(other), tree / _faulty_file(other))
        yield _joined(replace(first, sources=replace(first.sources, root=tree)), second), _failed(first)
        shutil.rmtree(tree)


def _faulty_file(case: Case) -> str:
    assert case.faults
    return min(case.faults.methods)[0]


def _can_be_joined(one: Case, other: Case) -> bool:
    """A fault that removes lines would shift the other case's coverage."""
    paths = {_faulty_file(one), _faulty_file(other)}
    sizes = [[(case.tree / path).read_bytes().count(b"\n") for path in paths] for case in (one, other)]
    return len(paths) == 2 and sizes[0] == sizes[1]


def _failed(evidence: Evidence) -> set[str]:
    return {failure.test for failure in evidence.failures}


def _runs_the_fault(evidence: Evidence, faulty: Case) -> bool:
    """Any line from the first faulty one to the end of its method counts."""
    assert faulty.faults
    assert evidence.coverage
    path, last = min(faulty.faults.methods)
    first = min((line for _, line in faulty.faults.lines | faulty.faults.gaps), default=last)
    return any(file == path and first <= line <= last for _, file, line, _, _ in _steps(evidence.coverage))


def _steps(coverage: Coverage) -> Iterator[tuple[str, str, int, int, int]]:
    assert coverage.steps is not None
    for test, file, line, first, last in coverage.steps.tolist():
        yield coverage.tests[test], coverage.files[file], line, first, last


def _joined(first: Evidence, second: Evidence) -> Evidence:
    """The passing tests are those of the first case."""
    assert first.coverage
    assert first.results
    assert second.coverage
    builder, measured = CoverageBuilder(first.sources), first.coverage
    files, numbers, patterns = measured.lines.T
    ids = np.empty(len(files), dtype=np.int32)
    for file in np.unique(files).tolist():
        ids[files == file] = builder.add_lines(measured.files[file], numbers[files == file])
    passed = tuple(test for test in first.results.passed if test not in _failed(second))
    ran = np.unpackbits(measured.patterns, axis=1).view(np.bool_)
    for column, test in enumerate(measured.tests):
        if test in passed:
            builder.add_run(test, ids[ran[patterns, column]])
    steps: dict[str, list[tuple[int, int, int]]] = {}
    for test, path, line, first_step, last_step in (*_steps(measured), *_steps(second.coverage)):
        steps.setdefault(test, []).append((int(builder.add_lines(path, [line])[0]), first_step, last_step))
    for test, rows in steps.items():
        builder.add_steps(test, rows)
    results = Results((*first.failures, *second.failures), passed=passed)
    return replace(first, results=results, coverage=builder.build(Level.RECORDED))


if __name__ == "__main__":
    main()
