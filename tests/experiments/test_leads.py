"""Which of the confirmed edits are shown, and in what order."""

from fltool.domain.edits import EditLead
from fltool.experiments.edits.leads import best_leads


def lead(diff, *tests, checked=0):
    return EditLead("A.java", 1, "", diff, tests, checked)


def test_every_set_of_tests_has_its_best_lead_before_any_has_a_second():
    leads = [lead("a1", "a"), lead("a2", "a"), lead("a3", "a"), lead("b1", "b")]
    assert [each.diff for each in best_leads(leads)] == ["a1", "b1", "a2", "a3"]


def test_an_edit_found_for_two_groups_is_one_lead_and_displaces_those_that_mend_less():
    leads = [lead("part", "a"), lead("whole", "a", checked=2), lead("whole", "b", checked=5), lead("other", "c")]
    assert best_leads(leads) == [lead("whole", "a", "b", checked=5), lead("other", "c")]
