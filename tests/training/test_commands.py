import json
import random
import socket
from pathlib import Path

import numpy as np
import pytest
import torch

from fltool.cli.main import main
from fltool.errors import FltoolError
from fltool.lab.training import cross_validation, trainer
from fltool.lab.training.cards import provenance
from fltool.lab.training.checkpoint import Checkpoint
from fltool.lab.training.onnx_export import export_checked
from fltool.storage import shipped
from tests.training.support import top_1, write_case, write_index


def test_trained_models_export_with_no_network_and_rank_their_cases(cases, checkpoint, tmp_path, capsys, monkeypatch):
    monkeypatch.delattr(socket, "socket")
    assert main(["export", str(checkpoint), "--output", str(tmp_path / "models")]) == 0
    predictions = tmp_path / "predictions.jsonl"
    for ranker in ("default", "grace", "similarity"):
        options = ["--models", str(tmp_path / "models"), "--ranker", ranker, "--predictions", str(predictions)]
        assert main(["evaluate", *cases, *options]) == 0
        assert top_1(capsys.readouterr().out) >= 20  # of 24, where chance gives 5
    first = json.loads(predictions.read_text().splitlines()[0])
    assert (first["id"], sorted(first["suspects"][0])) == ("A-0", ["end_line", "path", "score"])


def test_a_resumed_run_equals_an_unbroken_one(cases, checkpoint, tmp_path, monkeypatch, capsys):
    epochs, real = [], trainer.fit_grace_epoch

    def stop_once(*arguments):
        epochs.append(arguments[2])
        if len(epochs) == 2:
            raise KeyboardInterrupt
        real(*arguments)

    monkeypatch.setattr(trainer, "fit_grace_epoch", stop_once)
    output = tmp_path / "resumed.npz"
    command = ["train", *cases, "--epochs", "3", "--device", "cpu", "--output", str(output)]
    assert main(command) == 130
    assert main(["export", str(output), "--output", str(tmp_path / "models")]) == 2
    assert "training did not finish" in capsys.readouterr().err
    assert main(command) == 0
    assert epochs == [0, 1, 1, 2]
    resumed, unbroken = Checkpoint.load(output), Checkpoint.load(checkpoint)
    assert resumed.facts == unbroken.facts
    np.testing.assert_equal(resumed.arrays, unbroken.arrays)


def test_held_out_models_never_see_the_cases_that_they_rank(cases, capsys, monkeypatch):
    seen, real = set(), trainer.fit_grace_epoch

    def watch(checkpoint, examples, *rest):
        seen.update(example.case.project for example in examples)
        real(checkpoint, examples, *rest)

    monkeypatch.setattr(trainer, "fit_grace_epoch", watch)
    assert main(["evaluate", *cases, "--train-on", "old", "--ranker", "grace", "--level", "per-test"]) == 0
    output = capsys.readouterr().out
    assert (seen, "| all | 8 |" in output, top_1(output, "C") >= 7) == ({"A", "B"}, True, True)


def test_fine_tuning_starts_from_the_shipped_models_and_reports_before_and_after(cases, tmp_path, capsys):
    output = tmp_path / "tuned.npz"
    assert main(["train", *cases, "--fine-tune", "--epochs", "1", "--device", "cpu", "--output", str(output)]) == 0
    printed = capsys.readouterr().out
    assert all(part in printed for part in ("The last 6 of 24 cases", "| Before |", "| After |"))
    tuned, start = Checkpoint.load(output), Checkpoint.load(shipped("models") / "checkpoint.npz")
    for key in ("grace.score.weight", "network.members.0.direct.weight"):
        assert 0 < np.abs(tuned.arrays[key] - start.arrays[key]).max() < 0.1
    assert tuned.facts["default"] == start.facts["default"]


def test_export_refuses_a_model_that_scores_otherwise_at_another_size(tmp_path):
    class FrozenSize(torch.nn.Module):
        def forward(self, rows):
            return 2 * rows if torch.compiler.is_exporting() else 2 * rows + (len(rows) > 10)

    with pytest.raises(FltoolError, match="scores differ"):
        export_checked(FrozenSize(), [(torch.ones(3),), (torch.ones(30),)], tmp_path / "m.onnx", {"x": {0: "n"}}, ["y"])
    assert not list(tmp_path.iterdir())


def test_unlabelled_cases_are_ranked(cases, tmp_path, capsys):
    index = Path(cases[0])
    unlabelled = index.with_name("unlabelled.jsonl")
    unlabelled.write_text('{"id": "A-0"}\n')
    assert main(["evaluate", str(unlabelled), *cases[1:], "--predictions", str(tmp_path / "out.jsonl")]) == 0
    assert "None has labels" in capsys.readouterr().out
    assert len(json.loads((tmp_path / "out.jsonl").read_text())["suspects"]) == 5


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut off", b"\x80\x04pickled"])
def test_a_damaged_checkpoint_is_one_clear_error(content, tmp_path, capsys):
    (tmp_path / "bad.npz").write_bytes(content)
    assert main(["export", str(tmp_path / "bad.npz"), "--output", str(tmp_path / "models")]) == 2
    assert "bad.npz: cannot read the checkpoint" in capsys.readouterr().err


@pytest.mark.skipif(torch.cuda.is_available(), reason="this machine has a GPU")
def test_training_on_cuda_without_a_gpu_is_an_error(cases, capsys):
    assert main(["train", *cases, "--device", "cuda"]) == 2
    assert "torch finds no GPU" in capsys.readouterr().err


def test_extra_cases_teach_but_never_from_a_held_out_project(cases, tmp_path, capsys, monkeypatch):
    entries = [write_case(tmp_path, f"{name}-extra", name, random.Random(1)) for name in ("c", "D")]
    write_index(tmp_path, entries)
    taught, real = [], trainer.fit_default

    def watch(checkpoint, bugs, extra, recipe, **options):
        taught.append(([bug[0].example.case.id for bug in extra], recipe.hidden))
        real(checkpoint, bugs, extra, recipe, **options)

    monkeypatch.setattr(trainer, "fit_default", watch)
    options = ["--train-on", "old", "--extra", str(tmp_path), "--epochs", "1", "--hide", "stack."]
    assert main(["evaluate", *cases, *options]) == 0
    assert taught == [(["D-extra"], ("stack.",))]
    output = capsys.readouterr()
    assert ("| all | 8 |" in output.out, top_1(output.out) >= 7) == (True, True)


def test_reuse_keeps_the_lower_models_and_their_card_says_who_saw_what(cases, tmp_path):
    output = tmp_path / "anew.npz"
    assert main(["train", *cases, "--reuse", "--device", "cpu", "--output", str(output), "--note", "Ours."]) == 0
    anew, start = Checkpoint.load(output), Checkpoint.load(shipped("models") / "checkpoint.npz")
    kept = [key for key in start.arrays if key.startswith(("grace.", "similarity.", "lexicon."))]
    np.testing.assert_equal({key: anew.arrays[key] for key in kept}, {key: start.arrays[key] for key in kept})
    assert anew.arrays["trees.text"].tobytes() != start.arrays["trees.text"].tobytes()
    card = provenance(anew)
    assert "--reuse --seed 0` on failing builds of A (8), B (8), C (8)." in card
    assert ("Closure (174)" in card, "extra cases" in card, card.endswith("(8).\n\nOurs.")) == (True, False, True)


def test_the_first_try_is_trained_for_its_level_and_reads_no_network(cases, capsys, monkeypatch):
    configs, real = [], cross_validation.export

    def watch(checkpoint, folder):
        configs.append(checkpoint.facts["default"])
        real(checkpoint, folder)

    monkeypatch.setattr(cross_validation, "export", watch)
    assert main(["evaluate", *cases, "--ranker", "first-try"]) == 2
    assert "Give --cross-validate or --train-on" in capsys.readouterr().err
    assert main(["evaluate", *cases, "--ranker", "first-try", "--train-on", "old"]) == 0
    assert top_1(capsys.readouterr().out) >= 7
    [config] = configs
    assert (len(config["method_columns"]), config["blend"], config["tree_set"]) == (80, [0, 1], {"recorded": 0})
    shipped_columns = Checkpoint.load(shipped("models") / "checkpoint.npz").facts["default"]["method_columns"]
    by_models = {name for name in shipped_columns if name.startswith(("grace.", "issue.similarity."))}
    assert set(config["method_columns"]) <= set(shipped_columns) - by_models
