"""The classes and methods that an issue names exactly, in its prose or in a stack trace."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np

from fltool.features.columns import Columns, Floats, Integers, group_max, group_sum
from fltool.features.text.mentions import PLAIN_WORDS, Mentions
from fltool.features.text.similarity.arrays import find
from fltool.features.text.similarity.places import Places
from fltool.features.text.similarity.query import Query
from fltool.project.java.project import Project
from fltool.project.java.tables import Trait
from fltool.project.java.terms import name_id

_COMPOUND = re.compile(r"[a-z0-9][A-Z]|[A-Z]{2}[a-z]|_")
MOST_FRAMES = 500
# What a doubtful mention of a method counts for, where a sure one counts 1.
MAYBE_A_PLAIN_WORD = CALLED_CONSTRUCTOR = 0.25


def _lookup(values: Mapping[str, float], name_ids: Integers) -> Floats:
    """The value of each name, or 0."""
    ids = np.array([name_id(name) for name in values], np.uint32)
    order = ids.argsort()
    at, which = find(ids[order], name_ids)
    found = np.zeros(len(name_ids))
    found[at] = np.array(list(values.values()))[order][which]
    return found


def name_columns(project: Project, places: Places, query: Query) -> tuple[Columns, Columns]:
    """The columns of the files, and those of the methods."""
    mentions = Mentions(query.title, f"{query.title} {query.prose}", PLAIN_WORDS)
    files = _named_classes(project, places, mentions)
    methods = _named_methods(project, places, mentions)
    file_frames, method_frames = _frames(project, places, query)
    method_file = project.method_file[: project.main_methods]
    for name, values in methods.items():
        files[f"method_{name}"] = group_max(method_file, values, project.main_files)
    files["methods_named"] = np.log1p(group_sum(method_file, methods["named"], project.main_files))
    files["line_on_stack"] = group_max(method_file, method_frames["line_on_stack"], project.main_files)
    return files | file_frames, methods | method_frames


def _named_classes(project: Project, places: Places, mentions: Mentions) -> Columns:
    words, members = mentions.words, mentions.members
    times_named = _lookup(words, places.name_ids)
    position = _lookup({word: at + 1 for at, word in enumerate(words)}, places.name_ids)
    named = np.flatnonzero(times_named).tolist()
    order, compound, qualified = np.zeros((3, project.main_files))
    order[named] = 1 / (1 + np.unique(position[named], return_inverse=True)[1])
    parents: dict[str, float] = {}
    for file in named:
        name, source = places.names[file], project.files[file]
        compound[file] = bool(_COMPOUND.search(name))
        qualified[file] = (source.package.rpartition(".")[2], name) in members or (name, "java") in members
        parents |= {parent: 1.0 for declared in source.types[:1] for parent in declared.supertypes}
    inner, child = np.zeros((2, project.main_files))
    for file, source in enumerate(project.files[: project.main_files]):
        for name, outer, supertypes in source.types:
            if outer >= 0:
                if name in words:
                    inner[file] = 1
            elif not words.keys().isdisjoint(supertypes):
                child[file] = 1
    folded = {word.lower().replace("_", ""): 1.0 for word in mentions.in_title}
    return {
        "named": np.log1p(times_named),
        "named_in_title": _lookup(dict.fromkeys(mentions.in_title, 1.0), places.name_ids),
        "named_in_any_case": _lookup(folded, places.whole_terms),
        "named_order": order,
        "named_compound": compound,
        "named_with_package": qualified,
        "inner_class_named": inner,
        "parent_named": child,
        "child_named": _lookup(parents, places.name_ids),
    }


def _named_methods(project: Project, places: Places, mentions: Mentions) -> Columns:
    """A mention counts for less the more classes have a method of that name, and when it may be a plain word."""
    methods, method_file = project.methods[: project.main_methods], project.method_file
    is_code = {word: word in mentions.as_code or _COMPOUND.search(word) for word in mentions.words}
    certainty = _lookup({word: 1.0 if is_code[word] else MAYBE_A_PLAIN_WORD for word in is_code}, methods["name"])
    rows = np.flatnonzero(certainty).tolist()
    classes = [places.names[file] for file in method_file[rows].tolist()]
    owners = Counter(
        name for name, _ in {(project.names[row], owner) for row, owner in zip(rows, classes, strict=True)}
    )
    named, in_title, with_class = np.zeros((3, project.main_methods))
    for row, owner in zip(rows, classes, strict=True):
        name = project.names[row]
        if name == owner:
            # A constructor: the class's name alone does not mean it.
            named[row] = CALLED_CONSTRUCTOR * (name in mentions.as_code)
        else:
            named[row] = certainty[row] / owners[name] ** 0.5
            if (owner, name) in mentions.members:
                with_class[row] = 1
            elif owner in mentions.words:
                with_class[row] = certainty[row] / 2
        in_title[row] = named[row] * (name in mentions.in_title)
    return {"named": named, "named_in_title": in_title, "named_with_class": with_class}


def _frames(project: Project, places: Places, query: Query) -> tuple[Columns, Columns]:
    """One over the rank in the trace, which counts each of the project's own classes or methods once."""
    files: Columns = {name: np.zeros(project.main_files) for name in ("stack", "stack_frames", "stack_depth")}
    methods: Columns = {name: np.zeros(project.main_methods) for name in ("stack", "line_on_stack")}
    by_name = defaultdict(list)
    for file, name in enumerate(places.names if query.frames else ()):
        by_name[name].append(file)
    file_ranks: dict[tuple[str, str], int] = {}
    method_ranks: dict[tuple[str, str], int] = {}
    for depth, frame in enumerate(list(dict.fromkeys(query.frames))[:MOST_FRAMES]):
        package, _, owner = frame.owner.rpartition(".")
        name = frame.file.removesuffix(".java") or owner.partition("$")[0]
        for file in by_name.get(name, ()):
            if package and project.files[file].package != package:
                continue
            files["stack"][file] = 1 / file_ranks.setdefault((package, name), len(file_ranks) + 1)
            files["stack_frames"][file] += 1
            files["stack_depth"][file] = max(files["stack_depth"][file], 1 / (depth + 1))
            rank = method_ranks.setdefault((frame.owner, frame.method), len(method_ranks) + 1)
            rows = _methods_called(project, file, owner, frame.method)
            spans = project.methods[rows]
            on_line = rows[(spans["start_line"] <= frame.line) & (frame.line <= spans["end_line"])]
            methods["stack"][rows] = np.maximum(methods["stack"][rows], 1 / rank)
            methods["line_on_stack"][on_line] = 1
    files["stack_frames"] = np.log1p(files["stack_frames"])
    return files, methods


def _methods_called(project: Project, file: int, owner: str, method: str) -> Integers:
    """By name, because an issue's line numbers come from whichever release its author ran."""
    table = project.files[file].methods
    if method == "<clinit>":
        return np.flatnonzero(table["traits"] & Trait.INITIALIZER) + int(project.first_method[file])
    if method == "<init>":
        method = owner.rpartition("$")[2]
    elif method.startswith("lambda$"):
        method = method.split("$")[1]
    return np.flatnonzero(table["name"] == name_id(method)) + int(project.first_method[file])
