"""Proving a cause."""

from fltool.errors import Remark

_MORE_TIME = "Give a larger `--budget`"

OUT_OF_TIME = Remark("The budget of {budget:g} s ran out before a cause was proven.", _MORE_TIME)
NOT_NARROWED = Remark("The budget ran out while narrowing, so fewer lines may be enough.", _MORE_TIME)
NO_BASE = Remark(
    "Nothing was undone, as no base to compare with is known.",
    "Name a revision at which the tests passed, with `--base`",
)
COULD_NOT_RUN = Remark("No cause was proven: {problem}. {remedy}.", "Follow the remedy that it gives")
UNSTEADY = Remark(
    "No cause was proven, as the test did not do the same twice with the same code.",
    "Look for timing, chance or outside state",
)
UNLIKE_THE_BUILD = Remark(
    "No cause was proven: built again from these sources, the test does not fail as it did in the build.",
    "Run the build again, and put any options that it needs in FLTOOL_RERUN_ARGS",
)
BASE_DOES_NOT_BUILD = Remark(
    "No cause was proven, as the base could not be built here.",
    "Put any options that the build needs in FLTOOL_RERUN_ARGS, and let it download the base's dependencies",
)
BASE_FAILS_OTHERWISE = Remark("The test fails on the base too, but in another way.", "Mend the base first")
BEYOND_REACH = Remark(
    "The change to {files} could not be undone here, and may be the cause.",
    "Give `--root` the folder that holds all of the build, in a clone that has the base",
)
CONFLICT = Remark(
    "With this undone, {tests} no longer {passes}. The change and the failing test conflict, so that test may be "
    "outdated.",
    "Decide which behaviour is wanted, and update the other test",
)
PASSES_ONLY_ALONE = Remark(
    "With this undone, the test passed alone, but not in a run with other tests, so the build may stay red.",
    "Look for a second cause in the state that the tests share",
)
HIDES_NEW_CODE = Remark(
    "These lines call new code, so the slip may lie in there. Start with {names}.", "Read the new code before undoing"
)
NOT_COMPILED = Remark(
    "The change also uses {names} in {files}, which was not compiled with this patch.", "Build after applying it"
)
ALL_FLAKY = Remark(
    "Every failed test passed when it was rerun with the same launch and order, so no method is blamed.",
    "Look for timing, chance or outside state",
)
DOES_NOT_COMPILE = Remark("The code does not compile, so no method is ranked.", "Mend what the compiler names")
PASSES_ON_THE_BASE = Remark(
    "The test passes on the base, but no undoing of code was seen to mend it.",
    "Look at what the change did to comments, layout and the order of methods",
)
OWN_FAULT = Remark(
    "No cause was proven, through a fault in fltool itself.", "Please report the traceback that it printed"
)
ENTANGLED = Remark(
    "Few of these edits compile without the others, so narrowing stopped, and fewer lines may be enough.",
    "Start with the first suspects among them",
)
NOT_ALL_TRIED = Remark(
    "Of the changed lines that the test runs, {count:,} were not undone one by one.", "Start with the first suspects"
)
UNSTEADY_ON_THE_BASE = Remark(
    "On the base the test fails only sometimes, and here it failed every time.", "Look for chance in the changed code"
)
NO_EDIT_TRIED = Remark(
    "No small edit was tried, as time ran out or no suspect that the tests run could be compiled with edits.",
    _MORE_TIME,
)
EDITS_COULD_NOT_RUN = Remark("Small edits could not be tried: {problem}. {remedy}.", "Follow the remedy that it gives")
EDITS_UNSTEADY = Remark(
    "Trying small edits stopped, as the tests did not fail as in the build with all edits switched off.",
    "Look for tests that depend on their order or on the class loader",
)
EDITS_OWN_FAULT = Remark(
    "Small edits could not be tried, through a fault in fltool itself.", "Please report the traceback that it printed"
)
