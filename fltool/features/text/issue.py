"""Features from the issue's text: the code that it names, quotes or resembles."""

import numpy as np

from fltool.domain.evidence import Issue
from fltool.features.columns import Columns, Integers, group_min, prefixed
from fltool.features.failed_build import FailedBuild
from fltool.features.failure.stack import literal_matches
from fltool.features.text.mentions import JAVA_IDENTIFIERS, Mentions
from fltool.features.text.search import query_of
from fltool.inputs.results.stack_trace import find_frames
from fltool.project.java.project import Project
from fltool.project.java.tables import Trait

LONGEST_BODY = 20_000
# The walk down the calls starts at the methods that the issue names, and most of all at those whose class it names too.
NAMED_IN_TITLE, CLASS_NOT_NAMED = 2, 0.2


def mention_columns(project: Project, issue: Issue, methods: Integers) -> Columns:
    """For each of these production methods, how the issue names it or its class."""
    mentions = Mentions(issue.title, f"{issue.title}\n{issue.body[:LONGEST_BODY]}", JAVA_IDENTIFIERS)
    names = [project.names[method] for method in methods.tolist()]
    stems = [project.stem(file) for file in range(project.main_files)]
    files = project.method_file[methods]
    is_method = project.methods["traits"][methods] & Trait.CONSTRUCTOR == 0
    named = np.array([mentions.as_code.get(name, 0) for name in names])
    member = np.zeros(len(methods), dtype=np.bool_)
    for row in np.flatnonzero(named):
        member[row] = (project.class_name(methods[row]).rpartition(".")[2], names[row]) in mentions.members
    return {
        "named": named,
        "named_in_title": np.array([name in mentions.in_title for name in names], dtype=np.bool_) & is_method,
        "named_with_class": member,
        "class_named": np.array([mentions.words.get(stem, 0) for stem in stems])[files],
        "class_in_title": np.array([stem in mentions.in_title for stem in stems])[files],
    }


def issue_columns(build: FailedBuild, issue: Issue) -> Columns:
    """For each production method."""
    search, body = build.codebase.search, issue.body[:LONGEST_BODY]
    columns = mention_columns(build.project, issue, np.arange(build.size))
    found = (build.locator.frame(frame._replace(line=0)) for frame in find_frames(body))
    frames = np.array([place[0] for place in found if place and place[0] < build.size], dtype=np.intp)
    columns["frame_depth"] = group_min(frames, np.arange(len(frames)), build.size)
    columns["on_stack"] = ~np.isnan(columns["frame_depth"])
    columns["literal"] = literal_matches(build, f"{issue.title}\n{body}")
    pointed_at = (np.minimum(columns["named"], 1) + NAMED_IN_TITLE * columns["named_in_title"]) * build.candidates
    pointed_at = pointed_at * (CLASS_NOT_NAMED + np.minimum(columns["class_named"], 1))
    columns["pointed_at"] = pointed_at
    columns["walk"] = build.calls.walk(pointed_at)
    columns |= prefixed("title", search.columns(query_of([issue.title])))
    columns |= prefixed("text", search.columns(query_of([issue.title, body])))
    return prefixed("issue", columns)
