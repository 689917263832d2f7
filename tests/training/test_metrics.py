from types import SimpleNamespace

import numpy as np
import pytest

from fltool.lab.evaluation.metrics import Prediction, ScoredMethod, calibration_error
from fltool.lab.evaluation.splits import folds_by_project, folds_within_projects


def ranks(scores, faulty):
    case = SimpleNamespace(faults=SimpleNamespace(methods={("A.java", line) for line in faulty}))
    return Prediction.of(case, [ScoredMethod("A.java", line, score) for line, score in enumerate(scores)])


def test_a_tie_takes_the_worst_rank_and_an_unranked_fault_is_a_miss():
    assert ranks([3, 3, 3, 1], [0]).first_rank == 3
    assert ranks([3, 3, 2, 1], [0, 1, 3]).ranks == (1, 2, 4)
    assert ranks([3, 2], [7]).first_rank == float("inf")


def test_calibration_error_by_hand():
    confidence, right = np.array([0.95, 0.95, 0.25, 0.25]), np.array([True, False, False, False])
    assert calibration_error(confidence, right) == pytest.approx((0.45 + 0.25) / 2)


def test_folds_hold_every_case_once_and_each_project_whole():
    cases = [SimpleNamespace(project=project) for project in "ABACADBAEA"]
    folds = folds_by_project(cases, 3)
    assert [{cases[at].project for at in fold} for fold in folds] == [{"A"}, {"B", "E"}, {"C", "D"}]
    for split in (folds, folds_within_projects(cases, 3)):
        assert sorted(at for fold in split for at in fold) == list(range(len(cases)))
