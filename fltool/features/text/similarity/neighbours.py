"""What a file gains from others that match an issue well: those in its folder, those that use it, and its namesakes."""

import numpy as np

from fltool.features.columns import Columns, Floats, group_sum, ratio
from fltool.features.text.similarity.arrays import best_rows, find, of_best
from fltool.features.text.similarity.places import Places, best_of_group, size_of_group, sum_of_group
from fltool.project.java.project import Project
from fltool.project.java.tables import Field

LEADING_FILES = 8


def neighbour_columns(project: Project, places: Places, files: Columns) -> Columns:
    """For each production file. `files` are its other columns, of which `lead` says how well it matches."""
    lead, used = files["lead"], np.zeros(project.main_files)
    for file in best_rows(lead, LEADING_FILES).tolist():
        postings = project.files[file].postings
        is_used = np.isin(places.whole_terms, postings["term"][postings["field"] == Field.CODE], kind="sort")
        used += lead[file] ** 2 * (is_used & (places.namesake != places.namesake[file]))
    folder_size = size_of_group(places.folder)
    return {
        "used_by_leaders": used,
        "folder_best": best_of_group(places.folder, lead),
        "folder_mean": sum_of_group(places.folder, lead) / (folder_size + 2),
        "folder_size": np.log(folder_size),
        "namesakes": np.log(size_of_group(places.namesake)),
        "namesake_best": best_of_group(places.namesake, lead),
        "lead_in_folder": ratio(lead, best_of_group(places.folder, lead)),
        **among_namesakes(places, files, "lead", "length", "folder_prose"),
        **_calls_between_files(project, places, lead, files["named"]),
    }


def among_namesakes(places: Places, files: Columns, *names: str) -> Columns:
    """Which platform's version of a class is meant."""
    return {f"{name}_of_namesakes": ratio(files[name], sum_of_group(places.namesake, files[name])) for name in names}


def _calls_between_files(project: Project, places: Places, lead: Floats, named: Floats) -> Columns:
    """By the receiver's declared type. A class that all code calls is named in many issues and faulty in few."""
    names, first = np.unique(places.name_ids, return_index=True)
    callers = project.file_of("calls")
    at, callee = find(names, project.calls["receiver"][: callers.searchsorted(project.main_files)])
    pairs = np.unique(callers[at] * len(names) + callee, return_counts=True)[0]
    caller, callee = np.divmod(pairs, max(len(names), 1))
    caller, callee = (side[places.namesake[caller] != callee] for side in (caller, callee))
    users = np.bincount(callee, minlength=len(names))
    uses = np.bincount(caller, minlength=project.main_files)
    leading = of_best(lead) ** 4
    of_class = best_of_group(places.namesake, leading)[first] / np.sqrt(1 + users)
    from_callers = group_sum(callee, (leading / np.sqrt(1 + uses))[caller], len(names)) / np.sqrt(1 + users)
    return {
        "users": np.log1p(users)[places.namesake],
        "uses": np.log1p(uses),
        "named_and_little_used": named / np.sqrt(1 + users)[places.namesake],
        "calls_leaders": group_sum(caller, of_class[callee], project.main_files) / np.sqrt(1 + uses),
        "called_by_leaders": from_callers[places.namesake],
    }
