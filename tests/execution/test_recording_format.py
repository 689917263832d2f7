"""The format as its page defines it, written here without the agent."""

import random
import struct
import zlib
from pathlib import Path

import pytest

from fltool.domain.evidence import Level
from fltool.errors import FltoolError
from fltool.execution.keeping import keep_copy
from fltool.inputs.recording import format as recording_format
from fltool.inputs.recording.format import Ending, as_text, parse_recording, start_time
from fltool.inputs.recording.reader import read_recordings
from fltool.project.layout import find_sources
from tests.execution.support import PROJECTS, Seen

SOURCES = find_sources(PROJECTS / "frameworks")
ADD, JAM = 1, 2


def record(tag, *fields):
    payload = b"".join(map(encoded, fields))
    return tag + struct.pack(">I", len(payload)) + payload


def encoded(field):
    if isinstance(field, str):
        return struct.pack(">I", len(field.encode())) + field.encode()
    return struct.pack(">I", field) if isinstance(field, int) else b"".join(map(encoded, [len(field), *field]))


class Jvm:
    def __init__(self, started=1000, run="run", task=""):
        self.records = [
            record(b"H", 0, started, run, task, "17"),
            record(b"C", 0, "till.Till", "Till.java", "", [0, 6, 29]),
        ]
        self.count = 0

    def round(self, *tests, overlapped=False):
        """Each test is a name, an outcome and the id of its one line."""
        self.count = outer = self.count + 1
        self.records.append(record(b"S", outer, 0, 0, "engine", "", "", ""))
        for name, outcome, line in tests:
            self.count += 1
            steps = [[line], [1], [1]] if outcome else [[], [], []]
            overlaps = name in overlapped if overlapped else False
            self.records.append(record(b"S", self.count, outer, 1, name, "a.T", name, ""))
            self.records.append(record(b"E", self.count, outcome, overlaps, "a.Error", [0, 1 << line], *steps))
        self.records.append(record(b"E", outer, 0, 0, "", [], [], [], []))
        return self

    def content(self, version=1):
        stream = zlib.compressobj()
        flushed = (stream.compress(one) + stream.flush(zlib.Z_SYNC_FLUSH) for one in self.records)
        return b"FLTOOLREC" + bytes([version]) + b"".join(flushed)


@pytest.fixture
def read(tmp_path):
    def read(*contents):
        paths = [tmp_path / f"{number}.flrec" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.content())
        return Seen(read_recordings(paths, SOURCES))

    return read


FAILS, PASSES = ("t", Ending.FAILED, JAM), ("t", Ending.PASSED, ADD)


def test_a_recording_of_the_first_release_still_opens():
    path = Path(__file__).with_name("samples") / "format-1.flrec"
    seen = Seen(read_recordings([path], SOURCES))
    assert seen.passed == {"till.three.ThreeTest::testAdds"}
    assert [label for label, _, _ in seen.steps_of("till.three.ThreeTest::testThrows")] == [
        "prepare",
        "before-throw",
        "throws",
    ]
    assert start_time(path) > 1.7e9


@pytest.mark.parametrize(
    ("jvms", "is_flaky"),
    [
        pytest.param([Jvm().round(FAILS).round(PASSES)], True, id="Surefire's retry"),
        pytest.param([Jvm().round(("t", Ending.RETRIED, JAM), PASSES)], True, id="TestNG's retry"),
        pytest.param(
            [Jvm(task=":test").round(FAILS), Jvm(2000, task=":test").round(PASSES)], True, id="Gradle's retry"
        ),
        pytest.param([Jvm().round(FAILS, PASSES)], False, id="two rows of one name"),
        pytest.param([Jvm().round(PASSES).round(FAILS)], False, id="the pass came first"),
        pytest.param([Jvm().round(FAILS), Jvm(2000).round(PASSES)], False, id="another Maven execution"),
        pytest.param([Jvm(task=":a").round(FAILS), Jvm(2000, task=":b").round(PASSES)], False, id="another task"),
        pytest.param([Jvm(task=":a").round(FAILS), Jvm(2000, "next", ":a").round(PASSES)], False, id="another shard"),
    ],
)
def test_only_a_retry_makes_a_failure_flaky(read, jvms, is_flaky):
    seen = read(*jvms)
    assert (bool(seen.flaky), bool(seen.failures), seen.passed) == (is_flaky, not is_flaky, set())
    if not is_flaky:
        assert seen.run_by("a.T::t") == {"jam"}


def test_a_test_that_is_cut_short_after_a_failure_is_named_but_not_blamed(read):
    seen = read(Jvm().round(FAILS, ("next", Ending.DIED, ADD)))
    assert set(seen.failures) == {"a.T::t"}
    assert "during a.T::next" in seen.evidence.results.crashes[0]


def test_a_few_overlapping_tests_are_left_out_and_named(read):
    seen = read(Jvm().round(FAILS, *((name, Ending.PASSED, ADD) for name in "abcde"), overlapped="ab"))
    assert seen.evidence.level is Level.RECORDED
    assert seen.coverage.tests == ("a.T::c", "a.T::d", "a.T::e", "a.T::t")
    assert "a.T::a, a.T::b is left out" in seen.evidence.notes[0]


def test_records_and_fields_of_a_later_release_are_skipped(read):
    jvm = Jvm().round(FAILS)
    jvm.records = [one[:1] + struct.pack(">I", len(one) + 3) + one[5:] + b"\0\0\0\0more" for one in jvm.records]
    jvm.records.insert(2, record(b"X", "unknown"))
    assert read(jvm).run_by("a.T::t") == {"jam"}


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("replacements", [{}, {"a.Error": "a.Other: ***"}])
def test_the_kept_form_is_text_with_the_same_content(read, tmp_path, line_end, replacements):
    binary = tmp_path / "binary"
    binary.write_bytes(Jvm().round(("first", Ending.PASSED, ADD), FAILS).content())
    text = as_text(binary, replacements).decode("ascii").encode().replace(b"\n", line_end)
    seen = read(text)
    assert (seen.run_by("a.T::first"), seen.run_by("a.T::t")) == ({"add"}, {"jam"})
    assert seen.failures["a.T::t"].chain[0].type == ("a.Other" if replacements else "a.Error")
    for length in range(10, len(text), 7):
        results = read(text[:length]).evidence.results
        assert results.crashes or results.failures


@pytest.mark.parametrize(
    ("limit", "most", "what"),
    [("FILE_BYTES", 300, "bytes."), ("UNPACKED_BYTES", 300, "unpacked"), ("MOST_RECORDS", 9, "records")],
)
def test_the_limits_count_all_recordings_together(read, monkeypatch, limit, most, what):
    monkeypatch.setattr(recording_format, limit, most)
    jvm = Jvm().round(FAILS)
    assert read(jvm).failures
    with pytest.raises(FltoolError, match=f"more than {most} .*{what}"):
        read(jvm, jvm, jvm)


def test_a_plain_word_that_is_a_password_is_masked_in_rows_and_spares_names(tmp_path):
    jvm = Jvm().round(("tiger[tiger]", Ending.FAILED, JAM))
    jvm.records.append(record(b"S", 3, 0, 1, "[engine:e]/[method:tiger()]", "a.T", "rows[1]", "", "tiger"))
    (tmp_path / "a.flrec").write_bytes(jvm.content())
    keep_copy(tmp_path / "a.flrec", tmp_path / "kept", ["mvn", "-Ddb.password=tiger"])
    _, row, shown = parse_recording(tmp_path / "kept/a.flrec").scopes
    assert (row.id, row.name) == ("tiger[***]", "tiger[***]")
    assert (shown.id, shown.display_name) == ("[engine:e]/[method:tiger()]", "***")


def test_a_later_format_asks_for_an_upgrade(read):
    with pytest.raises(FltoolError, match=r"format 3.*Upgrade"):
        read(Jvm().round(FAILS).content(version=3))


def test_a_file_cut_anywhere_never_looks_green(read):
    content = Jvm().round(("first", Ending.PASSED, ADD), FAILS).content()
    for length in range(10, len(content)):
        results = read(content[:length]).evidence.results
        assert results.crashes or results.failures


def test_damage_gives_an_error_or_a_result_and_never_a_traceback(read):
    chance = random.Random(3)
    errors = 0
    for _ in range(400):
        jvm = Jvm().round(("first", Ending.PASSED, ADD), FAILS)
        jvm.records.insert(2, record(b"U", 1, "till.Till", [0, 1 << ADD]))
        damaged = bytearray(b"".join(jvm.records))
        damaged[chance.randrange(len(damaged))] = chance.choice([0, 1, 2, 4, 127, 255])
        jvm.records = [bytes(damaged)]
        try:
            read(jvm)
        except FltoolError:
            errors += 1
    assert errors > 50


def test_a_recording_that_was_saved_as_text_is_refused(read):
    content = Jvm().round(FAILS).content()
    with pytest.raises(FltoolError, match="damaged"):
        read(content.decode(errors="replace").encode())
