"""Scores the stored results of the proofs benchmark, and makes its tables. A case without an answer is a miss."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import permutations
from math import inf
from statistics import median
from typing import Any

type Json = Mapping[str, Any]
REGRESSION = "regression"
MANY_HUNKS = 10


def is_at(cause: Json, places: Sequence[Json]) -> bool:
    """The cause overlaps one of the places, and blames no file besides theirs."""
    blamed = cause.get("places", [])
    overlaps = any(
        ours["path"] == theirs["path"]
        and ours["start_line"] <= theirs["end_line"]
        and theirs["start_line"] <= ours["end_line"]
        for ours in blamed
        for theirs in places
    )
    return overlaps and {place["path"] for place in blamed} <= {place["path"] for place in places}


def matches(cause: Json, expected: Json) -> bool:
    words = json.dumps([cause.get(part) for part in ("summary", "runs", "caveats")])
    return (
        cause["proven"]
        and cause["kind"] == expected["kind"]
        and (not expected.get("places") or is_at(cause, expected["places"]))
        and all(word in words for word in expected.get("mentions", []))
    )


def is_right(result: Json) -> bool:
    """Every cause is proven and as expected. One expected cause may be reported as several, each with its tests."""
    causes, expected = result["causes"], result["expected"]
    if not causes or is_contradicted(result):
        return False
    if len(expected) == 1:
        return all(matches(cause, expected[0]) for cause in causes)
    return len(causes) == len(expected) and any(
        all(map(matches, order, expected, strict=True)) for order in permutations(causes)
    )


def is_contradicted(result: Json) -> bool:
    """A proven cause has a patch that the real build refutes, or a kind that the case is known not to have."""
    kinds = {expected["kind"] for expected in result["expected"]}
    proven = [cause for cause in result["causes"] if cause["proven"]]
    return any(cause.get("confirmed") is False or cause["kind"] not in kinds for cause in proven)


def has_patch(result: Json) -> bool:
    return is_right(result) and all(cause.get("patch") for cause in result["causes"])


def changed_lines(patch: str) -> int:
    lines = patch.split("\n")
    return sum(line.startswith(("+", "-")) and not line.startswith(("+++ ", "--- ")) for line in lines)


def time_ratio(result: Json) -> float:
    """A miss never reaches its proof."""
    return result["seconds"] / result["single_test_seconds"] if is_right(result) else inf


def speed_up(result: Json) -> float:
    return result["baseline"]["seconds"] / result["seconds"] if is_right(result) else 0


def _share(results: Sequence[Json], holds: Callable[[Json], bool]) -> str:
    count = sum(map(holds, results))
    return f"{count} of {len(results)} ({count / len(results):.0%})" if results else "-"


def _median(values: Iterable[float], digits: int = 0) -> str:
    known = list(values)
    return f"{median(known):.{digits}f}" if known else "-"


def _ratios(results: Sequence[Json]) -> str:
    return _median((time_ratio(result) for result in results if "single_test_seconds" in result), 2)


def _against_baseline(results: Sequence[Json]) -> str:
    if not results:
        return "-"
    unfinished = sum(not result["baseline"]["found"] for result in results)
    return f"{_median(map(speed_up, results), 1)} times in {len(results)} cases; it gave up in {unfinished}"


def targets(results: Sequence[Json]) -> dict[str, str]:
    regressions = [result for result in results if result["kind"] == REGRESSION]
    patched = list(filter(has_patch, regressions))
    patch_lines = _median(sum(changed_lines(cause["patch"]) for cause in result["causes"]) for result in patched)
    commit_lines = _median(result["commit_lines"] for result in patched)
    proven = [cause for result in results for cause in result["causes"] if cause["proven"]]
    checked = sum("confirmed" in cause for cause in proven)
    compared = [result for result in results if "baseline" in result]
    return {
        "Projects": str(len({result["project"] for result in results})),
        "Real regressions with a proven cause": _share(regressions, is_right),
        "Of those, with a tested patch": _share(list(filter(is_right, regressions)), has_patch),
        "Median lines in the patch, and in the commit": f"{patch_lines}, {commit_lines}",
        "Other cases with the right kind and place": _share(
            [result for result in results if result["kind"] != REGRESSION], is_right
        ),
        "Cases with a proven claim that is contradicted": str(sum(map(is_contradicted, results))),
        "Proven causes whose patch the real build ran": f"{checked} of {len(proven)}",
        "Median time to the proof, in single-test builds": _ratios(results),
        f"Faster than delta debugging, under {MANY_HUNKS} hunks ran": _against_baseline(
            [result for result in compared if len(result["hunks_ran"]) < MANY_HUNKS]
        ),
        f"Faster than delta debugging, {MANY_HUNKS} or more ran": _against_baseline(
            [result for result in compared if len(result["hunks_ran"]) >= MANY_HUNKS]
        ),
    }


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def _row_of_kind(kind: str, results: Sequence[Json]) -> list[str]:
    own = [result for result in results if result["kind"] == kind]
    timed = [result for result in own if "seconds" in result]
    return [
        kind,
        _share([result for result in own if not result["held_out"]], is_right),
        _share([result for result in own if result["held_out"]], is_right),
        f"{_median(result['runs'] for result in timed)}, {max((result['runs'] for result in timed), default='-')}",
        f"{_median((result['seconds'] for result in timed), 1)}, "
        f"{max((round(result['seconds'], 1) for result in timed), default='-')}",
        _ratios(own),
    ]


def verdict(result: Json) -> str:
    word = "right" if is_right(result) else "CONTRADICTED" if is_contradicted(result) else "MISS"
    causes = [f"{cause['kind']}{'' if cause['proven'] else ' (not proven)'}" for cause in result["causes"]]
    cost = f", {result['runs']} runs in {result['seconds']:.1f} s" if "seconds" in result else ""
    return f"{result['name']}: {word}: {result.get('error') or ', '.join(causes) or 'no cause'}{cost}"


def report(results: Sequence[Json]) -> str:
    developed_on, held_out = (
        targets([result for result in results if result["held_out"] is side]) for side in (False, True)
    )
    by_target = _table(["", "Developed on", "Held out"], ([row, developed_on[row], held_out[row]] for row in held_out))
    by_kind = _table(
        ["Kind", "Developed on", "Held out", "Runs: median, most", "Seconds: median, most", "Single-test builds"],
        (_row_of_kind(kind, results) for kind in sorted({result["kind"] for result in results})),
    )
    misses = "\n".join(verdict(result) for result in results if not is_right(result))
    return f"{by_target}\n\n{by_kind}\n\n{misses}".rstrip()
