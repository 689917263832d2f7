"""Features from the failing tests' own source: what they call, and what they are named after."""

import re

import numpy as np
from numpy.dtypes import StringDType

from fltool.features.columns import Columns, Mask, Mean, group_sum, marks, prefixed, ratio, with_default
from fltool.features.failed_build import FailedBuild
from fltool.features.failure.sites import Site
from fltool.features.text.search import query_of
from fltool.project.java.tables import Field, Trait
from fltool.project.java.terms import name_id

TEST_AFFIX = re.compile(r"^Test(?=[A-Z])|(?:Tests?|TestCase|IT|Spec)$")


def failing_test_columns(build: FailedBuild) -> Columns:
    return {**prefixed("calls", _call_columns(build)), **prefixed("test", _name_columns(build) | _text_columns(build))}


def _test_methods(build: FailedBuild) -> Mask:
    """Marks the methods that are tests, as opposed to set-up and helpers."""
    project = build.project
    named = np.pad([name.startswith("test") for name in project.names[build.size :]], (build.size, 0)).astype(bool)
    tests: Mask = named & (project.methods["arity"] == 0) | (project.methods["traits"] & Trait.TEST > 0)
    return tests


def _direct_calls(build: FailedBuild, site: Site) -> Columns:
    """What each part of one test calls."""
    calls, slots = build.calls, build.codebase.call_slots
    own = np.flatnonzero(build.project.calls["method"] == site.test_method) if site.statements else np.zeros(0, int)
    statement = np.searchsorted([statement.first for statement in site.statements], slots[own], side="right") - 1
    after = slots[own] > (site.statements[-1].last if site.statements else 0)
    feeds = np.array([statement.feeds for statement in site.statements] + [False])[statement] & ~after
    asserts = np.array([statement.asserts for statement in site.statements] + [False])[statement] & ~after
    since = len(site.statements) - 1 - statement
    in_helper = np.isin(slots, [place.slot for place in site.test_stack if place.method != site.test_method])
    return {
        "failing": calls.targets_of(own[(since == 0) & ~after]),
        "previous": calls.targets_of(own[since == 1]),
        "feeding": calls.targets_of(own[feeds]),
        "passed": calls.targets_of(own[asserts & (since > 0)]),
        "before": calls.targets_of(own[~after]),
        "certain": calls.targets_of(own[~after]) == 1,
        "after": calls.targets_of(own[after]),
        "helper": calls.targets_of(in_helper),
    }


def _call_columns(build: FailedBuild) -> Columns:
    project, calls = build.project, build.calls
    columns = Mean(_direct_calls(build, site) for site in build.sites).columns()
    failing = marks([site.test_method for site in build.sites if site.test_method >= 0], calls.size)
    in_class = np.isin(project.method_file, [site.test_file for site in build.sites])
    tests = _test_methods(build)
    # Where passing tests in the same class make the same call, it is less likely to be the one at fault.
    classmates = in_class & tests & ~failing
    uses = group_sum(calls.called, classmates[calls.caller], calls.signatures)
    columns["classmates"] = group_sum(calls.target, uses[calls.signature], calls.size)
    columns["rare"] = columns["before"] / (1 + columns["classmates"])
    columns["fixture"] = calls.targets_of(with_default(in_class & ~tests & ~failing, False)[project.calls["method"]])
    for start in ("failing", "feeding", "before", "rare", "fixture"):
        columns[f"walk_{start}"] = calls.walk(columns[start])
    for start in ("feeding", "before"):
        columns[f"distance_{start}"] = calls.distance(columns[start])
    columns["walk_contrast"] = ratio(
        columns["walk_before"], columns["walk_before"] + calls.walk(calls.step(classmates))
    )
    columns["file_walk"] = build.per_file(columns["walk_before"], np.add)
    columns["file_feeding"] = build.per_file(columns["feeding"], np.maximum)
    columns["file_fixture"] = build.per_file(columns["fixture"], np.maximum)
    return {**columns, "fan_in": calls.fan_in, "fan_out": calls.fan_out}


def _name_columns(build: FailedBuild) -> Columns:
    project, search = build.project, build.codebase.search
    files = project.method_file[: build.size]
    stems = np.array([project.stem(file) for file in range(project.main_files)], dtype=StringDType())
    packages = np.array([file.package for file in project.files[: project.main_files]], dtype=StringDType())
    names = np.strings.lower(np.array(project.names[: build.size], dtype=StringDType()))
    each = Mean()
    for site in build.sites:
        subject = TEST_AFFIX.sub("", site.class_name.partition("$")[0])
        package = site.failure.test.partition("::")[0].rpartition(".")[0]
        title = site.title.lower().replace("_", "").removeprefix("test")
        each.add(
            {
                "subject": (stems == subject)[files],
                "subject_within": ratio(
                    (np.strings.find(subject, stems) >= 0) * np.strings.str_len(stems), len(subject)
                )[files],
                "same_package": (packages == package)[files],
                "name_within": ratio((np.strings.find(title, names) >= 0) * np.strings.str_len(names), len(title)),
            }
        )
    columns = each.columns()
    columns["has_subject"] = np.full(build.size, columns["subject"].max(initial=0))
    columns["subject_walk"] = build.calls.walk(columns["subject"] * build.candidates)
    subjects = np.unique(files[columns["subject"] > 0]).tolist()
    parents = [name for file in subjects for kind in project.files[file].types[:1] for name in kind.supertypes]
    columns["subject_parent"] = np.array([stem in parents for stem in stems.tolist()], dtype=np.bool_)[files]
    titles = search.columns(query_of(site.title for site in build.sites))
    classes = search.columns(query_of(site.class_name for site in build.sites))
    return columns | prefixed("title", titles) | prefixed("class", classes)


def _text_columns(build: FailedBuild) -> Columns:
    """The test's code as a query, where terms that its classmates also use count less."""
    project, search = build.project, build.codebase.search
    in_class = np.isin(project.method_file, [site.test_file for site in build.sites])
    postings = project.postings[with_default(in_class, False)[project.postings["method"]]]
    terms, counts = np.unique(postings["term"][postings["field"] == Field.CODE], return_counts=True)
    users = dict(zip(terms.tolist(), counts.tolist(), strict=True))
    columns: Columns = {}
    parts = {
        "code": [" ".join(s.text for s in site.statements) for site in build.sites],
        "feeding": [" ".join(s.text for s in site.statements if s.feeds) for site in build.sites],
    }
    for part, texts in parts.items():
        query = {term: weight / users.get(term, 1) ** 0.5 for term, weight in query_of(texts).items()}
        columns |= prefixed(part, search.columns(query))
    stems = [name_id(project.stem(file).lower()) for file in range(project.main_files)]
    mentions = np.array([users.get(stem, 0) for stem in stems])
    columns["class_mentions"] = ratio(mentions, int(in_class.sum()))[project.method_file[: build.size]]
    return columns
