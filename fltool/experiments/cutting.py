"""Cuts a change into pieces. git's hunks run across methods, so Java files are compared again, member by member."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path, PurePosixPath

from fltool.domain.change import Change, FileChange, Hunk
from fltool.experiments.pieces import IDENTIFIER, ChangedFile, Member, Piece
from fltool.project.git import git_bytes
from fltool.project.java.code_lines import code_lines
from fltool.project.java.outline import Declaration, Sort, outline
from fltool.project.patches import content_of, lines_of, undone

# How many of its words a declaration keeps if it was renamed, and not replaced by another.
_KEPT_IN_A_RENAME = 0.6
_ORDER_MATTERS = (Sort.FIELD, Sort.INITIALIZER, Sort.ENUM_CONSTANTS)
_MOST_PAIRS_COMPARED = 2500


def load(root: Path, change: Change, file: FileChange) -> ChangedFile | None:
    """None if it cannot be undone: a link, a submodule, or a file whose text is not what the diff says."""
    path = root / file.name
    try:
        lines = lines_of(path.read_bytes()) if file.path else ()
    except OSError:
        return None
    if path.is_symlink():
        return None
    if not file.old_path:
        return ChangedFile(file, lines, None)
    if file.is_binary:
        name = f"{change.commit}:./{file.old_path}"
        before = git_bytes(root, "cat-file", "blob", name, objects_of=change.repository) if change.commit else None
        return None if before is None else ChangedFile(file, lines, before)
    hunks = [_as_checked_out(hunk, lines) for hunk in file.hunks]
    if any(_bare(hunk.new) != _bare(given.new) for hunk, given in zip(hunks, file.hunks, strict=True)):
        return None
    return ChangedFile(replace(file, hunks=tuple(hunks)), lines, content_of(undone(lines, hunks)))


def cut(file: ChangedFile) -> list[Piece]:
    """Edits to comments and layout in Java make no piece."""
    change, is_java = file.change, file.path.endswith(".java")
    class_names = frozenset(PurePosixPath(path).stem for path in (change.old_path, change.path) if path and is_java)
    whole = Member("", range(1, len(file.lines) + 1), is_new=not change.old_path)
    as_a_whole = Piece(file, None, whole, class_names, class_names)
    if change.is_binary or not (change.old_path and change.path):
        return [as_a_whole]
    pieces = _JavaComparison(file, class_names).pieces() if is_java else None
    if pieces is None:
        pieces = [Piece(file, hunk, whole, class_names, class_names) for hunk in change.hunks]
    return pieces if change.old_path == change.path else [as_a_whole, *pieces]


def _as_checked_out(hunk: Hunk, lines: Sequence[str]) -> Hunk:
    """git may have turned the working tree's CRLF into LF."""
    new = tuple(lines[hunk.new_start - 1 : hunk.new_start - 1 + len(hunk.new)])
    was_converted = new != hunk.new or not new
    if was_converted and lines and lines[0].endswith("\r\n"):
        old = tuple(line.replace("\r\n", "\n").replace("\n", "\r\n") for line in hunk.old)
        return replace(hunk, old=old, new=new)
    return replace(hunk, new=new)


def _bare(lines: Sequence[str]) -> list[str]:
    return [line.encode("ascii", errors="ignore").decode().rstrip() for line in lines]


class _Revision:
    def __init__(self, content: bytes) -> None:
        self.lines = lines_of(content)
        self.declarations = None if b"\r" in content.replace(b"\r\n", b"") else outline(content)
        code = code_lines(content)
        self.code = [code.get(number, "") for number in range(1, len(self.lines) + 1)]
        for at, line in enumerate(self.code):
            if "\N{REPLACEMENT CHARACTER}" in line:  # All bytes that are not UTF-8 would look alike.
                self.code[at] = self.lines[at].strip()

    def keys(self, span: range) -> list[str]:
        """Lines are equal if their code is. One without code goes by its text."""
        return [self.code[at] or f" {self.lines[at].strip()}" for at in span]

    def code_of(self, declaration: Declaration) -> list[str]:
        return [line for line in self.code[declaration.start : declaration.end] if line]

    def words_of(self, declaration: Declaration) -> list[str]:
        lines = (self.lines[at] for at in range(declaration.start, declaration.end) if self.code[at])
        return IDENTIFIER.findall("".join(lines))


class _JavaComparison:
    def __init__(self, file: ChangedFile, class_names: frozenset[str]) -> None:
        self._file, self._class_names = file, class_names
        self._old, self._new = _Revision(file.before or b""), _Revision(file.today or b"")
        # Lombok makes methods of fields, under other names.
        self._has_generated_members = b"lombok" in (file.before or b"") + (file.today or b"")

    def pieces(self) -> list[Piece] | None:
        """None if either revision cannot be parsed."""
        old, new = self._old.declarations, self._new.declarations
        return None if old is None or new is None else list(self._members(old, new, 0, ()))

    def _members(
        self, old: Sequence[Declaration], new: Sequence[Declaration], start: int, owners: tuple[str, ...]
    ) -> Iterator[Piece]:
        partners = self._partners(old, new)
        gap = start
        for before in old:
            if after := partners.get(before):
                gap = after.end
                yield from self._edited(before, after, owners)
            else:
                hunk = self._hunk(range(before.start, before.end), range(gap, gap))
                yield self._declaring(hunk, self._member(before, owners, range(0)), (before,), owners)
        kept = set(partners.values())
        for after in new:
            if after not in kept:
                hunk = self._hunk(range(0), range(after.start, after.end))
                member = replace(self._member(after, owners, hunk.lines), is_new=True)
                yield self._declaring(hunk, member, (after,), owners)

    def _partners(self, old: Sequence[Declaration], new: Sequence[Declaration]) -> dict[Declaration, Declaration]:
        """Today's form of each declaration that is still there. A field that has moved is a new one."""

        def key(one: Declaration) -> tuple[object, ...]:
            return one.sort, () if one.sort in (Sort.ENUM_CONSTANTS, Sort.CONSTRUCTOR) else one.names, one.parameters

        ordered_old, ordered_new = ([one for one in side if one.sort in _ORDER_MATTERS] for side in (old, new))
        matcher = SequenceMatcher(None, list(map(key, ordered_old)), list(map(key, ordered_new)), autojunk=False)
        blocks = matcher.get_matching_blocks()
        partners = {ordered_old[a + step]: ordered_new[b + step] for a, b, size in blocks for step in range(size)}
        free = {key(one): one for one in new if one.sort not in _ORDER_MATTERS}
        partners |= {one: free.pop(key(one)) for one in old if key(one) in free}
        lost = [one for one in old if one not in partners and one.sort not in _ORDER_MATTERS]
        pairs = [(before, after) for before in lost for after in free.values() if before.sort is after.sort]
        likeness = {pair: self._likeness(*pair) for pair in pairs[:_MOST_PAIRS_COMPARED]}
        for before, after in sorted(likeness, key=lambda pair: -likeness[pair]):
            if likeness[before, after] >= _KEPT_IN_A_RENAME and before not in partners and key(after) in free:
                partners[before] = free.pop(key(after))
        return partners

    def _likeness(self, before: Declaration, after: Declaration) -> float:
        is_same_name = before.names == after.names or (
            before.sort is Sort.TYPE and self._class_names >= {*before.names, *after.names}
        )
        if not (before.has_body and after.has_body):
            return is_same_name or before.sort is Sort.PACKAGE
        return is_same_name + SequenceMatcher(None, self._old.words_of(before), self._new.words_of(after)).quick_ratio()

    def _edited(self, before: Declaration, after: Declaration, owners: tuple[str, ...]) -> Iterator[Piece]:
        if before.head == after.head and self._old.code_of(before) == self._new.code_of(after):
            return
        member = self._member(after, owners, range(after.start + 1, after.end + 1))
        is_new_head = before.head != after.head
        hides_members = after.sort is Sort.TYPE and not (before.members and after.members)
        head = range(before.start, before.body), range(after.start, after.body)
        for hunk in self._hunks(*head, with_imports=after.sort is Sort.IMPORT):
            if is_new_head or hides_members or not after.has_body:
                yield self._declaring(hunk, member, (before, after), owners)
            else:
                yield Piece(self._file, hunk, member)
        if after.sort is Sort.TYPE and not hides_members:
            yield from self._members(before.members, after.members, after.body, (*owners, *after.names[:1]))
            rest = range(before.members[-1].end, before.end), range(after.members[-1].end, after.end)
        else:
            rest = range(before.body, before.end), range(after.body, after.end)
        for hunk in self._hunks(*rest):
            is_declaration = after.sort is Sort.TYPE
            yield self._declaring(hunk, member, (after,), owners) if is_declaration else Piece(self._file, hunk, member)

    def _hunks(self, old: range, new: range, with_imports: bool = False) -> Iterator[Hunk]:
        matcher = SequenceMatcher(None, self._old.keys(old), self._new.keys(new), autojunk=len(new) > 2000)
        for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            was, now = (
                range(old.start + old_start, old.start + old_end),
                range(new.start + new_start, new.start + new_end),
            )
            old_code, new_code = "".join(self._old.code[at] for at in was), "".join(self._new.code[at] for at in now)
            if tag != "equal" and (with_imports or old_code != new_code):
                yield self._hunk(was, now)

    def _hunk(self, old: range, new: range) -> Hunk:
        was, now = self._old.lines[old.start : old.stop], self._new.lines[new.start : new.stop]
        return Hunk(old.start + 1, was, new.start + 1, now)

    def _member(self, declaration: Declaration, owners: tuple[str, ...], lines: range) -> Member:
        is_named = declaration.sort in (Sort.TYPE, Sort.METHOD, Sort.FIELD)
        name = ".".join((*owners, *declaration.names[: int(is_named)]))
        return Member(name, lines, is_import=declaration.sort is Sort.IMPORT)

    def _declaring(self, hunk: Hunk, member: Member, sides: Sequence[Declaration], owners: tuple[str, ...]) -> Piece:
        names = {name for side in sides for name in side.names}
        sort = sides[0].sort
        if sort is Sort.PACKAGE:
            names |= self._class_names
        elif sort is Sort.TYPE:
            names |= {name for side in sides for inner in side.members for name in inner.names}
        elif sort is Sort.IMPORT and "*" in names:
            names |= {word for line in self._old.lines for word in IDENTIFIER.findall(line) if word[0].isupper()}
        # A class that implements an abstract method, or switches on an enum, need not name what has changed in it.
        is_abstract = sort is Sort.METHOD and not all(side.has_body for side in sides)
        concerns_the_class = is_abstract or sort is Sort.ENUM_CONSTANTS or self._has_generated_members
        reaches = set() if all(side.is_private for side in sides) else set(names)
        if sort is Sort.TYPE and reaches:
            reaches = {name for side in sides for name in side.names}
        if concerns_the_class:
            reaches |= set(owners[-1:])
        return Piece(self._file, hunk, member, frozenset(names), frozenset(reaches))
