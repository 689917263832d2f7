"""Who may call whom, resolved by name, arity and the receiver's declared type.

Edges run from a caller to a signature and from a signature to its targets, so a method with a thousand
overrides and a thousand callers costs two thousand edges, not a million.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np

from fltool.features.columns import Floats, Integers, Mask, Numbers, group_max, group_sum, ratio, spans, with_default
from fltool.inputs.coverage.matrix import distinct_rows
from fltool.project.java.project import Project
from fltool.project.java.tables import ANY_ARITY, Receiver, Trait
from fltool.project.java.terms import name_id

WALK_STEPS, WALK_DECAY = 8, 0.7
FARTHEST = 10
WIDEST_CALL = 16


@dataclass(frozen=True, eq=False)
class Resolution:
    """The signature of each row of `project.calls`, and each signature's targets as pairs."""

    call_signature: Integers
    signature: Integers
    target: Integers
    overrides: Integers


class _Lookup:
    """Classes go by their simple names. Library supertypes count too: a call on `Reader` may land in the project."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.type_ids = [name_id(name or f"#{row}") for row, (name, _, _) in enumerate(project.types)]
        self.supertypes: dict[int, set[int]] = defaultdict(set)
        for own, (_, _, supertypes) in zip(self.type_ids, project.types, strict=True):
            self.supertypes[own].update(map(name_id, supertypes))
        self.ancestors = cache(self._ancestors)
        self.declared: dict[tuple[int, int], list[int]] = defaultdict(list)
        self.below: dict[tuple[int, int], list[int]] = defaultdict(list)
        self.named: dict[int, list[int]] = defaultdict(list)
        self.results: dict[int, set[int]] = defaultdict(set)
        for method, (owner, name, returns) in enumerate(project.methods[["type", "name", "returns"]].tolist()):
            self.named[name].append(method)
            self.results[name].add(returns)
            if owner >= 0:
                self.declared[name, self.type_ids[owner]].append(method)
                for ancestor in self.ancestors(self.type_ids[owner]):
                    self.below[name, ancestor].append(method)

    def _ancestors(self, type_id: int) -> list[int]:
        """Nearest first."""
        found = [type_id]
        for known in found:
            found += sorted(self.supertypes.get(known, set()).difference(found))
        return found[1:]

    def on_type(self, name: int, type_id: int) -> list[int]:
        inherited = (m for owner in (type_id, *self.ancestors(type_id)) for m in self.declared.get((name, owner), ()))
        return [*inherited, *self.below.get((name, type_id), ())]

    def targets(self, name: int, form: int, receiver: int) -> list[int]:
        if name not in self.named:
            return []
        if form == Receiver.TYPE:
            return self.on_type(name, receiver)
        if form == Receiver.THIS:
            while receiver >= 0:
                if found := self.on_type(name, self.type_ids[receiver]):
                    return found
                receiver = self.project.types[receiver].outer
        elif form == Receiver.RESULT:
            results = self.results.get(receiver, ())
            if found := [method for result in sorted(results) for method in self.on_type(name, result)]:
                return found
        return self.named[name]


def resolve_calls(project: Project) -> Resolution:
    """Errs towards too many targets: a call whose receiver is unknown may mean any method of its name and arity."""
    lookup, calls, methods = _Lookup(project), project.calls, project.methods
    own_type = with_default(methods["type"], -1)[calls["method"]]
    receiver = np.where(calls["form"] == Receiver.THIS, own_type, calls["receiver"].astype(np.int64))
    keys = np.column_stack([calls["name"], calls["form"], receiver, calls["arity"]])
    distinct, call_signature, _ = distinct_rows(keys.view(np.uint8))
    signatures = distinct.view(np.int64)
    found = [lookup.targets(name, form, owner) for name, form, owner, _ in signatures.tolist()]
    signature = np.repeat(np.arange(len(found)), [len(targets) for targets in found])
    target = np.array([method for targets in found for method in targets], dtype=np.intp)
    *_, arities = signatures.T
    given, taken = arities[signature], methods["arity"][target]
    varargs = (methods["traits"][target] & Trait.VARARGS > 0) & (given >= taken)
    fits = (given == taken) | (given == ANY_ARITY) | (taken == ANY_ARITY) | varargs
    overrides = [
        len(lookup.below.get((name, lookup.type_ids[owner]), ())) if owner >= 0 else 0
        for owner, name in methods[["type", "name"]].tolist()
    ]
    return Resolution(call_signature, signature[fits], target[fits], np.array(overrides))


class CallGraph:
    """The calls among the `alive` methods, which are those that may have run."""

    def __init__(self, project: Project, resolution: Resolution, alive: Mask, live_calls: Mask) -> None:
        self.size = len(project.methods)
        self.call_signature = resolution.call_signature
        self.signatures = int(resolution.call_signature.max(initial=0)) + 1
        kept = alive[resolution.target]
        self.signature, self.target = resolution.signature[kept], resolution.target[kept]
        self.width = np.bincount(self.signature, minlength=self.signatures)
        callers = project.calls["method"].astype(np.int64)
        made = live_calls & (callers >= 0) & alive[callers] & (self.width[self.call_signature] > 0)
        edges = np.unique(callers[made] * self.signatures + self.call_signature[made])
        self.caller, self.called = np.divmod(edges, self.signatures)
        self.fan_out = np.bincount(self.caller, minlength=self.size)
        uses = np.bincount(self.called, minlength=self.signatures)
        self.fan_in = group_sum(self.target, ratio(uses, self.width)[self.signature], self.size)

    def targets_of(self, calls: Integers | Mask) -> Floats:
        """For each method, the chance that one of these rows of `project.calls` means it: 1 where nothing else fits."""
        chosen = np.zeros(self.signatures)
        chosen[self.call_signature[calls]] = 1
        return group_max(self.target, ratio(chosen, self.width)[self.signature], self.size)

    def step(self, mass: Numbers) -> Floats:
        """Each method's mass, shared out evenly among the methods that it calls."""
        at_signature = group_sum(self.called, ratio(mass, self.fan_out)[self.caller], self.signatures)
        return group_sum(self.target, ratio(at_signature, self.width)[self.signature], self.size)

    def walk(self, start: Numbers) -> Floats:
        """How often a random walk down the calls visits each method."""
        visits = mass = ratio(self.padded(start), start.sum())
        for _ in range(WALK_STEPS if start.any() else 0):
            mass = WALK_DECAY * self.step(mass)
            visits = visits + mass
        return visits

    def flow(self, start: Numbers, pull: Floats, hold: Floats) -> Floats:
        """Where a walk down the calls ends, among the production methods.

        At each method it stops or takes a callee, by the odds of that method's `hold` and of each callee's `pull`.
        """
        size, test_methods = len(pull), (0, self.size - len(pull))
        # A walk passes through the helpers of a test, and never ends in one.
        pull, hold = np.pad(pull, test_methods, constant_values=1), np.pad(np.nan_to_num(hold), test_methods)
        of_signature = group_sum(self.signature, pull[self.target], self.signatures) / np.maximum(self.width, 1)
        total = hold + group_sum(self.caller, of_signature[self.called], self.size)
        of_edge, per_total = pull[self.target] / self.width[self.signature], ratio(1.0, total)
        mass, visits = ratio(self.padded(start), start.sum()), np.zeros(self.size)
        for _ in range(WALK_STEPS if start.any() else 0):
            visits += mass
            at_signature = np.bincount(self.called, (mass * per_total)[self.caller], self.signatures)
            mass = np.bincount(self.target, at_signature[self.signature] * of_edge, self.size)
        ended: Floats = (visits * hold * per_total)[:size]
        return ended

    def distance(self, start: Numbers) -> Integers:
        """The fewest calls from a method with a `start` above 0 to each method, and at most `FARTHEST`."""
        reached = start > 0
        distance = np.where(reached, 0, FARTHEST)
        for steps in range(1, FARTHEST):
            fresh = (self.step(reached) > 0) & ~reached
            if not fresh.any():
                break
            distance[fresh] = steps
            reached |= fresh
        return distance

    def best_of_callers(self, values: Numbers) -> Floats:
        """For each method, the highest value among those that may call it, or 0."""
        at_signature = group_max(self.called, self.padded(values)[self.caller], self.signatures)
        return group_max(self.target, at_signature[self.signature], self.size)

    def best_of_callees(self, values: Numbers) -> Floats:
        """For each method, the highest value among those that it may call, or 0."""
        return group_max(self.caller, self._best_target(values)[self.called], self.size)

    def best_call_to(self, call_values: Floats) -> Floats:
        """For each method, the highest value among the rows of `project.calls` that may mean it."""
        at_signature = group_max(self.call_signature, call_values, self.signatures)
        return group_max(self.target, at_signature[self.signature], self.size)

    def per_call(self, values: Numbers) -> Floats:
        """For each row of `project.calls`, the highest value among the methods that it may mean."""
        return self._best_target(values)[self.call_signature]

    def _best_target(self, values: Numbers) -> Floats:
        return group_max(self.signature, self.padded(values)[self.target], self.signatures)

    def padded(self, values: Numbers) -> Numbers:
        """Values for the production methods, with 0 for the test methods."""
        return np.pad(np.nan_to_num(values), (0, self.size - len(values)))

    def among(self, methods: Integers) -> Integers:
        """Caller and callee pairs, as positions in `methods`. Very ambiguous calls are left out."""
        position = np.full(self.size, -1)
        position[methods] = np.arange(len(methods))
        edges = (position[self.caller] >= 0) & (self.width[self.called] <= WIDEST_CALL)
        ends, widths = np.cumsum(self.width)[self.called[edges]], self.width[self.called[edges]]
        callers = np.repeat(position[self.caller[edges]], widths)
        callees = position[self.target[spans(ends - widths, ends)]]
        kept = (callees >= 0) & (callees != callers)
        return np.column_stack(np.divmod(np.unique(callers[kept] * len(methods) + callees[kept]), len(methods)))
