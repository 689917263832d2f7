"""Makes a choice of pieces compile. The compiler's errors say which pieces depend on which."""

import re
from collections.abc import Callable, Iterable, Sequence

from fltool.execution.compiler import Diagnostic
from fltool.experiments.pieces import IDENTIFIER, Piece, Pieces, by_file, files_without, in_source_order
from fltool.project.patches import lines_of

type ErrorsOf = Callable[[Pieces], Sequence[Diagnostic]]

_MOST_ROUNDS = 12
_SYNTAX_ERROR = re.compile(r"expected|illegal start|end of file|without '|orphaned|not a statement|unclosed")


def completed(chosen: Pieces, allowed: Pieces, errors_of: ErrorsOf) -> Pieces | None:
    """`chosen`, and what else of `allowed` must be undone for it to compile. None if that is not enough."""
    for _ in range(_MOST_ROUNDS):
        chosen = with_imports(chosen, allowed)
        errors = errors_of(chosen)
        if not errors:
            return chosen
        more = _implicated(errors, chosen, allowed - chosen)
        if not more:
            return None
        chosen |= more
    return None if errors_of(allowed) else allowed


def largest(allowed: Pieces, errors_of: ErrorsOf) -> Pieces:
    """As much of `allowed` as can be undone while the code that stays, such as a new test, still compiles."""
    for _ in range(_MOST_ROUNDS):
        errors = errors_of(allowed) if allowed else ()
        if not errors:
            return allowed
        allowed -= _implicated(errors, allowed, allowed) or allowed
    return frozenset()


def with_imports(chosen: Pieces, allowed: Pieces) -> Pieces:
    """Brings back the imports that old code needs. Drops those left unused, which a style check would refuse."""
    imports = by_file(piece for piece in allowed - chosen if piece.member.is_import)
    for file, own in by_file(chosen).items():
        if file in imports:
            text = b"".join(filter(None, files_without(own).values())).decode(errors="replace")
            used = set(IDENTIFIER.findall(re.sub(r"(?m)^\s*import\s.*", "", text)))
            was_used = {word for piece in own for word in piece.new_words}
            needed = {word for piece in own for word in piece.old_words}
            added = {name for piece in imports[file] if piece.member.is_new for name in piece.declares}
            for piece in imports[file]:
                is_unused = piece.member.is_new and piece.declares & was_used and not piece.declares & used
                is_missing = not piece.member.lines and len(piece.declares) == 1 and piece.declares & needed - added
                if is_unused or is_missing:
                    chosen |= {piece}
    return chosen


def _implicated(errors: Iterable[Diagnostic], undone: Pieces, candidates: Pieces) -> Pieces:
    """The candidates that would mend the errors if they went the other way."""
    found: set[Piece] = set()
    declarations = [piece for piece in candidates if piece.declares]
    in_files = {path: own for file, own in by_file(candidates).items() for path in (file.change.old_path, file.path)}
    for error in errors:
        nearby = in_files.get(error.path, [])
        found.update(_for_one_error(error, undone, nearby, declarations))
    return frozenset(found or declarations or candidates)


def _for_one_error(error: Diagnostic, undone: Pieces, nearby: list[Piece], declarations: list[Piece]) -> list[Piece]:
    """The narrowest guess that there is."""
    own = [piece for piece in undone if error.path in (piece.file.path, piece.file.change.old_path)]
    restored, line = _origin_of(error, own)
    if restored:
        here = [piece for piece in nearby if piece is restored]
        in_member = [piece for piece in nearby if piece.member is restored.member]
    else:
        here = [piece for piece in nearby if piece not in undone and _covers(piece, line)]
        in_member = [piece for piece in nearby if line in piece.member.lines and piece.member.name]
    if _SYNTAX_ERROR.search(error.message):
        return in_member or nearby
    # javac names the class in which it looked, which says nothing about what is missing.
    named = set(IDENTIFIER.findall(re.sub(r"location:.*", "", error.message)))
    on_line = set(IDENTIFIER.findall(_text_at(error, own or nearby, undone)))
    local = [piece for piece in in_member if (piece.old_words ^ piece.new_words) & named]

    def declaring(names: set[str]) -> list[Piece]:
        return [piece for piece in declarations if piece.declares & names and (piece.reaches or piece in nearby)]

    return here or local or declaring(named) or declaring(on_line) or in_member or nearby


def _origin_of(error: Diagnostic, undone: list[Piece]) -> tuple[Piece | None, int]:
    """The piece whose old text has the error, or else the error's line in today's file."""
    line = error.line
    for piece in in_source_order(undone):
        hunk = piece.hunk
        if not hunk and not piece.file.change.path:
            return piece, 0
        if hunk and line >= hunk.new_start:
            if line < hunk.new_start + len(hunk.old):
                return piece, 0
            line += len(hunk.new) - len(hunk.old)
    return None, line


def _covers(piece: Piece, line: int) -> bool:
    hunk = piece.hunk
    return hunk.new_start <= line < hunk.new_start + len(hunk.new) if hunk else piece.member.is_new


def _text_at(error: Diagnostic, in_file: list[Piece], undone: Pieces) -> str:
    if not in_file:
        return ""
    content = files_without(piece for piece in in_file if piece in undone).get(error.path)
    lines = lines_of(content) if content else in_file[0].file.lines
    return "".join(lines[max(error.line - 1, 0) : error.line])
