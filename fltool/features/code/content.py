"""Features from the code of the shortlisted methods, line by line: what the lines that ran do, and what they say."""

from collections.abc import Iterable

import numpy as np

from fltool.features.code.tokens import Sort, Tokens
from fltool.features.columns import Columns, Floats, Integers, group_max, group_sum, prefixed, with_default
from fltool.features.failed_build import FailedBuild
from fltool.features.failure.stack import difference, message_of
from fltool.features.text.issue import LONGEST_BODY
from fltool.features.text.search import query_of

OPERATIONS = {
    "arithmetic": "- * / % -= *= /= << ^ Math",
    "logic": "&& || ?",
    "equality": "== != equals",
    "order": "<= >= compareTo min max",
    "null": "null",
    "type_test": "instanceof",
    "case": "case",
    "else": "else",
    "throw": "throw",
    "index": "[ charAt substring indexOf length size",
    "writing": "append write print toString",
    "truth": "true false",
    "creation": "new",
}
VALUES = {"numbers": Sort.NUMBER, "strings": Sort.STRING, "characters": Sort.CHARACTER, "constants": Sort.CONSTANT}
# The tokens that a failure of each kind makes more suspect.
SYMPTOMS = {
    "stack.number": ("arithmetic", "numbers"),
    "stack.text": ("writing", "characters", "strings"),
    "stack.not_thrown": ("throw",),
    "stack.truth": ("logic", "truth"),
    "stack.null": ("null",),
    "stack.bounds": ("index",),
}


def content_columns(build: FailedBuild, methods: Integers, known: Columns, lines: Columns) -> tuple[Columns, Columns]:
    """Columns for these methods, and for their tokens, whose lines are in the column `slot`.

    `known` are the methods' other columns, and `lines` those of the measured lines.
    """
    tokens = Tokens(build.codebase, methods)
    ran: Floats = np.ones(len(tokens.word))
    odds = ran
    if measured := build.measured:
        # A line that is not executable, such as the rest of a long condition, goes with the one above it.
        rows = measured.slots.searchsorted(tokens.slot, side="right") - 1
        rows = np.where(with_default(measured.methods, -1)[rows] == methods[tokens.owner], rows, -1)
        ran = with_default(build.ran, True)[rows] * 1.0
        odds = with_default(lines.get("spectrum.odds", build.ran), 0)[rows]

    kinds = {name: tokens.one_of(words) for name, words in OPERATIONS.items()}
    kinds |= {name: tokens.sort == sort for name, sort in VALUES.items()}
    columns = prefixed("code", _operations(tokens, kinds, ran, known))
    if "spectrum.odds" in lines:
        decides = kinds["logic"] | kinds["equality"] | kinds["order"] | kinds["case"] | tokens.one_of("if")
        for name, marked in (("token", 1.0), ("decision", decides), ("arithmetic", kinds["arithmetic"])):
            columns[f"spectrum.{name}_odds"] = tokens.by_method(odds * marked)

    of_tokens = prefixed("code", kinds) | {"slot": tokens.slot}
    keys = tokens.owner * len(tokens.words) + tokens.word
    _, first, mention = np.unique(keys, return_index=True, return_inverse=True)
    for name, texts in _queries(build).items():
        matches = tokens.matches(build.codebase.search.bodies.by_rarity(query_of(texts)))
        for part, weight in (("ran", ran), ("odds", odds), ("skipped", 1 - ran)):
            once_a_word = group_max(mention, matches**2 * weight, len(first))
            columns[f"{name}.{part}"] = group_sum(tokens.owner[first], once_a_word, len(methods)) ** 0.5
        if not name.startswith("issue."):
            of_tokens[name] = matches
    return columns, of_tokens


def _operations(tokens: Tokens, kinds: Columns, ran: Floats, known: Columns) -> Columns:
    """Plain counts of each kind are left out, because they tell one project's habits."""
    # A `throw` counts whether it ran or not: it may be the one that should have.
    counts = {name: tokens.by_method(marked * (1.0 if name == "throw" else ran)) for name, marked in kinds.items()}
    is_short = known["shape.statements"] <= 2
    return {
        "fits_symptom": np.sum([known[shown] * counts[name] for shown in SYMPTOMS for name in SYMPTOMS[shown]], axis=0),
        "throw_skipped": tokens.by_method(kinds["throw"] * (1 - ran)),
        "plain": (known["shape.statements"] <= 1) & (known["shape.calls"] == 0) & (counts["arithmetic"] == 0),
        "delegates": is_short & (known["shape.branches"] == 0) & (known["calls.fan_out"] > 0),
    }


def _queries(build: FailedBuild) -> dict[str, Iterable[str]]:
    queries: dict[str, Iterable[str]] = {
        "test.title.lines": [site.title for site in build.sites],
        "test.feeding.lines": [" ".join(part.text for part in site.statements if part.feeds) for site in build.sites],
        "message.difference.lines": [difference(message_of(site)) for site in build.sites],
    }
    if issue := build.evidence.issue:
        queries |= {"issue.title.lines": [issue.title], "issue.text.lines": [issue.body[:LONGEST_BODY]]}
    return queries
