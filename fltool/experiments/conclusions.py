"""What the experiments showed, as causes. They say what broke a test, and never that it is wrong."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from fltool.domain.cause import Cause, CauseKind, Place
from fltool.domain.evidence import Evidence
from fltool.domain.ranking import Suspect
from fltool.errors import experiments as messages
from fltool.execution.tools import Tool
from fltool.experiments.cut_change import CODE_ENDINGS, CutChange
from fltool.experiments.dependencies import Update
from fltool.experiments.pieces import Piece, Pieces, as_file_change, by_file, in_source_order
from fltool.experiments.proof import Proof
from fltool.inputs.build_log import CompileError
from fltool.project.patches import binary_patch, diff_of, patch_undoing, places_of

_NAMED_AT_MOST = 3
_LARGEST_BINARY_PATCH = 64_000
_MOST_COMPILE_ERRORS = 20


def change(proof: Proof, cut: CutChange, suspects: Sequence[Suspect]) -> Cause:
    summary = f"Undoing {_described(proof.pieces)} {_makes_pass(proof.tests)}."
    caveats = (*_conflict(proof), *_hidden_new_code(proof.pieces, cut, suspects), *_not_compiled(proof.pieces, cut))
    cause = Cause(CauseKind.CHANGE, True, proof.tests, summary, runs=tuple(_runs_of(proof)), caveats=caveats)
    return replace(at_pieces(cause, proof.pieces), patch=_patch(proof.pieces, cut.change.folder))


def at_pieces(cause: Cause, pieces: Pieces) -> Cause:
    """An import that only follows from the rest is in the diff, and is no place."""
    places = [
        place for file, own in by_file(_telling(pieces)).items() for place in places_of(as_file_change(file, own))
    ]
    diffs = (diff_of(as_file_change(file, own), file.lines, context=2) for file, own in by_file(pieces).items())
    return replace(cause, places=tuple(places), diff="".join(diffs))


def with_updates(cause: Cause, updates: Sequence[Update], were_exchanged: bool, pieces: Pieces) -> Cause:
    build_text = "".join(line for piece in pieces for line in piece.file.lines)

    def worded(update: Update) -> str:
        how = "" if update.name.split(":")[-1] in build_text else ", which comes in through another dependency,"
        if update.before and update.after:
            return f"`{update.name}`{how} went from `{update.before.version}` to `{update.after.version}`"
        side = update.before or update.after
        assert side
        return f"`{update.name}` `{side.version}`{how} was {'removed' if update.before else 'added'}"

    if not updates:
        return cause
    more = f"; and {len(updates) - _NAMED_AT_MOST:,} more" if updates[_NAMED_AT_MOST:] else ""
    summary = f"{cause.summary} With that change, {'; '.join(map(worded, updates[:_NAMED_AT_MOST]))}{more}."
    exchange = f"With only {_names(update.name for update in updates)} as on the base, the test passed."
    return replace(cause, summary=summary, runs=(*cause.runs, exchange) if were_exchanged else cause.runs)


def flaky(tests: Sequence[str], run: str) -> Cause:
    summary = "The same code, options and order of tests gave both a pass and a failure."
    return Cause(CauseKind.FLAKY, True, tuple(tests), summary, runs=(run,))


def order(sequence: Sequence[str], places: Iterable[Place], undoing: Cause | None) -> Cause:
    """`undoing` is the change that made the earlier tests interfere, if there is one."""
    *earlier, test = sequence
    summary = f"It passes alone, and fails after {_tests(earlier)}."
    run = f"In fresh JVMs it passed alone, and failed as in the build after {_tests(earlier)}, each more than once."
    if not undoing:
        return Cause(CauseKind.TEST_ORDER, True, (test,), summary, tuple(places), runs=(run,))
    summary = f"{summary} {undoing.summary.removesuffix('.')} in that order too."
    return replace(undoing, kind=CauseKind.TEST_ORDER, summary=summary, runs=(run, *undoing.runs))


def new_test(test: str, own: Pieces, base: str, passed_before: bool, doubts: Sequence[str]) -> Cause:
    is_added = not own or any(piece.member.is_new for piece in own)
    summary = "No undoing of other code gives a pass, so the failure lies in new code, in old code, or in the test."
    runs = [f"It fails as in the build. It also fails on `{_short(base)}` with only what it needs of the change."]
    if passed_before:
        runs.append("As it was on the base, it passed there.")
    diff = at_pieces(Cause(CauseKind.NEW_TEST, False, (), ""), own).diff if not is_added else ""
    return Cause(CauseKind.NEW_TEST, not doubts, (test,), summary, diff=diff, runs=tuple(runs), caveats=tuple(doubts))


def already_failing(tests: Sequence[str], base: str, builder: str, doubts: Sequence[str]) -> Cause:
    summary = f"The same failure occurs on `{_short(base)}`."
    run = f"The base, built by {builder}, gives that failure." if builder else "No code differs from the base."
    return Cause(CauseKind.ALREADY_FAILING, not doubts, tuple(tests), summary, runs=(run,), caveats=tuple(doubts))


def since_commit(cause: Cause, commit: str, was_new: bool, undoing: Cause | None) -> Cause:
    """`undoing` is the part of that commit which broke the tests, as it stands today."""
    before = "is not there" if was_new else "passes"
    run = f"Going back, the test fails in this way at `{commit[:10]}`, and {before} at the commit before."
    what = ", which added the test" if was_new else ""
    summary = f"{cause.summary} It began with commit `{commit[:10]}`{what}."
    cause = replace(cause, summary=summary, runs=(*cause.runs, run), commit=commit)
    if not undoing:
        return cause
    return replace(
        cause,
        summary=f"{summary} {undoing.summary}",
        places=undoing.places,
        patch=undoing.patch,
        diff=undoing.diff,
        runs=(*cause.runs, *undoing.runs),
        caveats=(*cause.caveats, *undoing.caveats),
    )


def unsettled(tests: Sequence[str], caveats: Iterable[str], runs: Iterable[str] = ()) -> Cause:
    """It has no summary, since what the reports say of these tests still stands."""
    return Cause(CauseKind.UNKNOWN, False, tuple(tests), "", runs=tuple(runs), caveats=tuple(caveats))


def passed_once_without(cause: Cause, pieces: Pieces) -> Cause:
    summary = f"The test passed with {_described(pieces)} undone, but there was no time to confirm that."
    return replace(at_pieces(cause, pieces), summary=summary)


def joined(first: Cause, second: Cause) -> Cause:
    """One finding that was made twice, for different tests."""
    tests = (*first.tests, *second.tests)
    return replace(
        first,
        tests=tests,
        summary=first.summary.replace(_makes_pass(first.tests), _makes_pass(tests)),
        runs=tuple(dict.fromkeys((*first.runs, *second.runs))),
        caveats=tuple(dict.fromkeys((*first.caveats, *second.caveats))),
    )


def beyond_reach(cut: CutChange) -> list[str]:
    return [messages.BEYOND_REACH.text(files=_names(cut.beyond_reach))] if cut.beyond_reach else []


def compile_error(errors: Sequence[CompileError], tool: Tool, goals: Sequence[str], evidence: Evidence) -> Cause:
    first = errors[0]
    more = f" There {'is 1 more error' if len(errors) == 2 else f'are {len(errors) - 1:,} more'}." if errors[1:] else ""
    summary = f"`{PurePosixPath(first.path).name}:{first.line}` does not compile: `{first.message}`.{more}"
    places = tuple(Place(error.path, error.line, error.line) for error in errors[:_MOST_COMPILE_ERRORS])
    files = (file for file in evidence.change.files if file.path == first.path) if evidence.change else ()
    at_the_error = [replace(file, hunks=(hunk,)) for file in files for hunk in file.hunks if first.line in hunk.lines]
    return Cause(
        CauseKind.COMPILE_ERROR,
        True,
        (),
        summary,
        places,
        diff="".join(map(diff_of, at_the_error)),
        runs=(f"{tool.value} compiled the project in a copy.",),
        command=shlex.join(["mvn" if tool is Tool.MAVEN else "gradle", *goals]),
    )


def _patch(pieces: Pieces, folder: str) -> str:
    """Empty if a part of it cannot be written."""
    parts = []
    for file, own in by_file(pieces).items():
        if not file.change.is_binary:
            parts.append(patch_undoing(as_file_change(file, own), file.lines, folder))
        elif len(file.before or b"") <= _LARGEST_BINARY_PATCH and file.change.old_path in ("", file.path):
            parts.append(binary_patch(folder + file.path, file.today, file.before))
        else:
            return ""
    return "".join(parts)


def _telling(pieces: Pieces) -> list[Piece]:
    return in_source_order(piece for piece in pieces if not piece.member.is_import) or in_source_order(pieces)


def _described(pieces: Pieces) -> str:
    telling = _telling(pieces)
    names = _names(piece.member.name or PurePosixPath(piece.file.path).name for piece in telling)
    if not all(piece.hunk for piece in telling):
        return f"the change to {names}"
    lines = sum(max(len(piece.hunk.old), len(piece.hunk.new)) for piece in telling if piece.hunk)
    return f"{'this line' if lines == 1 else f'these {lines:,} lines'} of {names}"


def _runs_of(proof: Proof) -> Iterator[str]:
    passes = f"{_all_of(proof.tests)} {'passes' if len(proof.tests) == 1 else 'pass'}"
    fails = "it fails" if len(proof.tests) == 1 else "they fail"
    times = f" Each was run {proof.times} times." if proof.times > 1 else ""
    yield (
        f"With the patch, built by {proof.builder}, {passes} in a fresh JVM. "
        f"Without it, {fails} as in the build.{times}"
    )
    if proof.new_tests:
        yield _still_pass(proof.new_tests, proof, "added or edited by this change")
    if proof.passing_tests:
        share = f" (a sample of {proof.reaching:,})" if proof.reaching > len(proof.passing_tests) else ""
        yield _still_pass(proof.passing_tests, proof, f"in this module that can reach this code{share}")


def _still_pass(tests: Sequence[str], proof: Proof, which: str) -> str:
    broken = sum(test in proof.broken for test in tests)
    if len(tests) == 1:
        return f"The one other test {which} {'then fails' if broken else 'still passes'}."
    if broken:
        return f"Of {len(tests):,} other tests {which}, {broken:,} then {'fails' if broken == 1 else 'fail'}."
    return f"The {len(tests):,} other tests {which} still pass."


def _conflict(proof: Proof) -> Iterator[str]:
    if proof.broken:
        passes = "passes" if len(proof.broken) == 1 else "pass"
        yield messages.CONFLICT.text(tests=_tests(proof.broken), passes=passes)
    if proof.passes_only_alone:
        yield messages.PASSES_ONLY_ALONE.text()


def _hidden_new_code(pieces: Pieces, cut: CutChange, suspects: Sequence[Suspect]) -> Iterator[str]:
    """Undoing a call of new code hides that code too, so the ranker says where in it to look."""
    added = [piece for piece in in_source_order(cut.pieces) if piece.member.is_new and not piece.member.is_import]
    called: list[Piece] = []
    words = {word for piece in pieces for word in piece.new_words - piece.old_words}
    while more := [piece for piece in added if piece not in called and piece.declares & words]:
        called += more
        words |= {word for piece in more for word in piece.new_words}
    within = [
        f"{suspect.owner}.{suspect.name.partition('(')[0]}"
        for suspect in suspects
        if any(piece.file.path == suspect.path and suspect.end_line in piece.member.lines for piece in called)
    ]
    if within:
        yield messages.HIDES_NEW_CODE.text(names=_names(within[:_NAMED_AT_MOST]))


def _not_compiled(pieces: Pieces, cut: CutChange) -> Iterator[str]:
    """Only the failing test's module and those that it needs were built. Other users can only be in the change."""
    gone = {name for piece in pieces for name in piece.reaches if name not in piece.old_words}
    roots = {piece.file.path.partition("src/")[0] for piece in pieces}
    users = {
        piece.file.path: gone & piece.new_words
        for piece in in_source_order(cut.pieces - pieces)
        if gone & piece.new_words and piece.file.path.endswith(CODE_ENDINGS)
        if piece.file.path.partition("src/")[0] not in roots or not piece.file.path.endswith(".java")
    }
    if users:
        names = sorted(name for used in users.values() for name in used)
        yield messages.NOT_COMPILED.text(names=_names(names), files=_names(users))


def _makes_pass(tests: Sequence[str]) -> str:
    return f"makes {_all_of(tests)} pass"


def _all_of(tests: Sequence[str]) -> str:
    return {1: "the test", 2: "both tests"}.get(len(tests), f"all {len(tests):,} tests")


def _short(revision: str) -> str:
    return revision[:10] if re.fullmatch("[0-9a-f]{40,}", revision) else revision


def _tests(tests: Iterable[str]) -> str:
    parts = (test.partition("::") for test in tests)
    return _names(f"{owner.rpartition('.')[2]}.{name}" for owner, _, name in parts)


def _names(names: Iterable[str]) -> str:
    """`a`, `b`, `c` and 7 more"""
    words = [f"`{name}`" for name in dict.fromkeys(names)]
    if len(words) > _NAMED_AT_MOST:
        words[_NAMED_AT_MOST:] = [f"{len(words) - _NAMED_AT_MOST:,} more"]
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
