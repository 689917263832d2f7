"""Writes all variants into their files at once, each behind a switch, and leaves out those that javac refuses."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from fltool.execution.compiler import Diagnostic
from fltool.execution.replay.switched import SWITCH
from fltool.experiments.edits.sites import EditKind, Form, Site, Variant
from fltool.project.java.slips import field_of, text_of

type ErrorsOf = Callable[[Mapping[str, bytes]], Sequence[Diagnostic]]

_ROUNDS_OF_PATIENCE, _MOST_ROUNDS = 5, 8
# These can make the compiler complain of another line, such as one that reads a variable with no value.
_FAR_REACHING = (EditKind.SKIP, EditKind.VARIABLE, EditKind.GUARD, EditKind.NULL_CHECK)
_TOO_LARGE = "err.limit."
_LINE_BREAK = re.compile(rb"\r\n?")


class Schemata(NamedTuple):
    """The numbers by which sites and variants are switched on."""

    sites: Mapping[Site, int]
    variants: Mapping[Variant, int]


def compiled(sites: Iterable[Site], variants: Iterable[Variant], errors_of: ErrorsOf) -> Schemata | None:
    """The last call of `errors_of` compiled what this returns. None if nothing compiles."""
    schemata = Schemata({site: at for at, site in enumerate(sites)}, {each: at for at, each in enumerate(variants)})
    doubted: set[int] = set()
    for done in range(_MOST_ROUNDS):
        files = _files_of(schemata)
        if not files:
            return None
        errors = errors_of({path: file.text for path, file in files.items()})
        if not errors:
            return schemata
        if not all(error.path in files for error in errors):
            return None
        blame = _blame(errors, files)
        # An added statement is the likeliest cause of an error elsewhere, and the least loss.
        added = {v for v in schemata.variants if v.site.suspect in blame.troubled and v.kind is EditKind.ADD_STATEMENT}
        troubled = blame.troubled - {variant.site.suspect for variant in added}
        blame = blame._replace(refused=blame.refused | added, troubled=troubled)
        lost = blame.troubled & doubted
        if done >= _ROUNDS_OF_PATIENCE:
            # A method whose errors come one at a time must not cost all others their edits.
            lost |= blame.troubled | {variant.site.suspect for variant in blame.refused}
        schemata = _without(blame, lost, schemata)
        doubted |= blame.troubled
    return None


class _Blame(NamedTuple):
    """For one round's errors. The `troubled` suspects have one outside their variants, and `files` outside all."""

    refused: set[Variant]
    troubled: set[int]
    too_large: set[int]
    files: set[str]


def _blame(errors: Sequence[Diagnostic], files: Mapping[str, _SwitchedFile]) -> _Blame:
    """An error in a variant may bring others in its wake, so its suspect and file are blamed only once it is gone."""
    owners = [(error, files[error.path].owner_of(error)) for error in errors]
    refused = {owner for _, owner in owners if isinstance(owner, Variant)}
    too_large = {owner.suspect for error, owner in owners if isinstance(owner, Site) and _TOO_LARGE in error.code}
    troubled = {owner.suspect for _, owner in owners if isinstance(owner, Site)}
    troubled -= too_large | {variant.site.suspect for variant in refused}
    paths = {error.path for error, owner in owners if owner is None} - {variant.site.path for variant in refused}
    return _Blame(refused, troubled, too_large, paths)


def _without(blame: _Blame, lost_suspects: set[int], schemata: Schemata) -> Schemata:
    """A method that is too large loses every second variant."""
    sites = {s: n for s, n in schemata.sites.items() if s.suspect not in lost_suspects and s.path not in blame.files}
    dropped = blame.refused | {each for each in list(schemata.variants)[1::2] if each.site.suspect in blame.too_large}
    dropped |= {v for v in schemata.variants if v.site.suspect in blame.troubled and v.kind in _FAR_REACHING}
    return Schemata(sites, {v: n for v, n in schemata.variants.items() if v.site in sites and v not in dropped})


def _files_of(schemata: Schemata) -> dict[str, _SwitchedFile]:
    by_path: dict[str, dict[Site, list[Variant]]] = defaultdict(dict)
    for site in schemata.sites:
        by_path[site.path][site] = []
    for variant in schemata.variants:
        by_path[variant.site.path][variant.site].append(variant)
    return {path: _SwitchedFile(variants, schemata) for path, variants in by_path.items()}


class _SwitchedFile:
    """Each variant has lines of its own, so that the line of an error tells which it is in."""

    def __init__(self, variants: Mapping[Site, Sequence[Variant]], schemata: Schemata) -> None:
        self._variants, self._schemata = variants, schemata
        self._source = next(iter(variants)).source
        # A gap comes before its statement, and a site before those inside it.
        self._pending = sorted(variants, key=lambda s: (s.start, s.form is not Form.GAP, -s.end), reverse=True)
        self._parts: list[bytes] = []
        self._lines = 1
        self._variant_on: dict[int, Variant] = {}
        self._starts: list[tuple[int, Site]] = []
        self._copy(0, len(self._source))
        self.text = b"".join(self._parts)

    def owner_of(self, error: Diagnostic) -> Variant | Site | None:
        """Outside all variants, a site of the same method. That a method is too large is said at its head."""
        if _TOO_LARGE in error.code:
            return next((site for line, site in self._starts if line >= error.line), None)
        before = (site for line, site in reversed(self._starts) if line <= error.line)
        return self._variant_on.get(error.line) or next(before, None)

    def _write(self, text: bytes) -> None:
        self._parts.append(text := _LINE_BREAK.sub(b"\n", text))
        self._lines += text.count(b"\n")

    def _copy(self, start: int, end: int) -> None:
        """The source's own text, with the sites in it switched."""
        while self._pending and self._pending[-1].start < end:
            site = self._pending.pop()
            self._write(self._source[start : site.start])
            self._starts.append((self._lines, site))
            self._switch(site)
            start = site.end
        self._write(self._source[start:end])

    def _switch(self, site: Site) -> None:
        number, switched = self._schemata.sites[site], site.switched
        is_on = b"%b.at(%d)" % (SWITCH, number)
        if site.form in (Form.CONDITION, Form.LOOP_START):
            self._write(b"(%b ? (" % is_on)
            self._choice_of_values(site)
            self._write(b") : %b.saw(%d, " % (SWITCH, number) if site.form is Form.CONDITION else b") : (")
            self._copy(site.start, site.end)
            self._write(b"))")
        elif site.form is Form.GAP:
            self._write(b"if (%b) {" % is_on)
            self._choice_of_statements(site, b"", b"")
            self._write(b"} ")
        elif not self._variants[site]:
            opening, closing = (b"{", b"}") if site.form is Form.STATEMENT else (b"", b"")
            self._write(b"%b%b; " % (opening, is_on))
            self._copy(site.start, site.end)
            self._write(closing)
        elif site.form is Form.DECLARATION and field_of(site.node, "type") == b"var":
            self._declaration_with_var(site, is_on)
        else:
            before, after, opening, closing = b"", b"", b"{", b"}"
            if declarator := site.node.child_by_field_name("declarator"):
                name, equals = declarator.children[0], next(each for each in declarator.children if each.type == "=")
                before, after = self._source[name.start_byte : name.end_byte] + b" = ", b";"
                opening, closing = self._source[site.start : equals.start_byte] + b"; ", b""
            self._write(b"%bif (%b) {" % (opening, is_on))
            self._choice_of_statements(site, before, after)
            self._write(b"} else {" + before)
            self._copy(switched.start_byte, switched.end_byte)
            self._write(after + b"}" + closing)

    def _declaration_with_var(self, site: Site, is_on: bytes) -> None:
        """It cannot be parted from its value. Code that never runs makes the compiler refuse values of other types."""
        value = site.switched
        self._write(b"if (false) { var fltool$ = %b;" % text_of(value))
        for variant in self._variants[site]:
            self._write_variant(variant, b"fltool$ = (%b);" % variant.code)
        self._write(b"} %b!%b ? (" % (self._source[site.start : value.start_byte], is_on))
        self._copy(value.start_byte, value.end_byte)
        self._write(b") :")
        for variant in self._variants[site]:
            self._write_variant(variant, b"%b ? (%b) :" % (self._is_chosen(variant), variant.code))
        self._write(b"(%b);" % text_of(value))

    def _choice_of_values(self, site: Site) -> None:
        cast = b"boolean" if site.form is Form.CONDITION else b"int"
        for variant in self._variants[site]:
            # The cast puts the error for a value of another type on the variant's own line.
            self._write_variant(variant, b"%b ? (%b) (%b) :" % (self._is_chosen(variant), cast, variant.code))
        self._write(b"false" if site.form is Form.CONDITION else b"0")

    def _choice_of_statements(self, site: Site, before: bytes, after: bytes) -> None:
        """It ends in a `throw`, so that the compiler knows that one of the variants runs."""
        for variant in self._variants[site]:
            self._write_variant(
                variant, b"if (%b) {%b} else" % (self._is_chosen(variant), before + variant.code + after)
            )
        self._write(b"{}" if site.form is Form.GAP else b"throw null;")

    def _is_chosen(self, variant: Variant) -> bytes:
        return b"%b.is(%d)" % (SWITCH, self._schemata.variants[variant])

    def _write_variant(self, variant: Variant, text: bytes) -> None:
        first = self._lines + 1
        self._write(b"\n%b\n" % text)
        self._variant_on |= dict.fromkeys(range(first, self._lines), variant)
