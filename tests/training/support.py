import json

import numpy as np

VERBS = ["parse", "format", "merge", "split", "scale", "round", "trim", "index"]


def write_case(folder, name, project, chance, *, blind=False, more=lambda faulty, others: {}):
    """A simulated class with one faulty method, whose inner lines only the failing test runs.

    If `blind`, neither the coverage nor the issue tells the methods apart. `more` gives further parts of `info`,
    from the path and inner line of the faulty method and of the others.
    """
    verbs = chance.sample(VERBS, 5)
    faulty = chance.randrange(len(verbs))
    main_path, test_path = "src/main/java/p/Tool.java", "src/test/java/p/ToolTest.java"
    methods = [
        f"  int {verb}(int x) {{\n    if (x < 0) {{\n      x = -x;\n    }}\n    return x;\n  }}\n" for verb in verbs
    ]
    calls = "".join(f"    tool.{verb}(-1);\n" for verb in verbs)
    texts = {
        main_path: f"package p;\nclass Tool {{\n{''.join(methods)}}}\n",
        test_path: f"package p;\nclass ToolTest {{\n  void testAll() {{\n    Tool tool = null;\n{calls}  }}\n}}\n",
    }
    for path, text in texts.items():
        (folder / "trees" / name / path).parent.mkdir(parents=True)
        (folder / "trees" / name / path).write_text(text)
    starts = [3 + 6 * at for at in range(len(verbs))]
    lines = [
        (0, start + at, int(start == starts[faulty] and at == 2 and not blind)) for start in starts for at in (1, 2, 4)
    ]
    info = {
        "files": [main_path, test_path],
        "tests": ["p.ToolTest::testAll", "p.ToolTest::testOthers"],
        "failures": [{"test": 0, "stack_trace": "java.lang.AssertionError\n\tat p.ToolTest.testAll(ToolTest.java:9)"}],
        "issue": {"title": f"{verbs[faulty]} is wrong below zero", "body": ""} if not blind else None,
    }
    info |= more(
        (main_path, starts[faulty] + 2), [(main_path, start + 2) for start in starts if start != starts[faulty]]
    )
    np.savez(
        folder / f"{name}.npz",
        info=np.frombuffer(json.dumps(info).encode(), np.uint8),
        lines=np.array(lines, np.int32),
        patterns=np.packbits([[1, 1], [1, 0]], axis=1),
        trace=np.array([(0, 0, line, 1, 1, -1, -1, -1) for _, line, _ in lines], np.int32),
    )
    method = {"name": verbs[faulty], "start_line": starts[faulty], "end_line": starts[faulty] + 5}
    fault = {"path": main_path, "lines": [starts[faulty] + 2], "missing_after": [], "methods": [method]}
    return {"id": name, "project": project, "set": "old" if project != "C" else "new", "faults": [fault]}


def write_index(folder, entries):
    """Gives the arguments that name these cases."""
    (folder / "index.jsonl").write_text("".join(f"{json.dumps(entry)}\n" for entry in entries))
    return [str(folder / "index.jsonl"), "--sources", str(folder / "trees")]


def top_1(output, row="all"):
    return int(next(line for line in output.splitlines() if line.startswith(f"| {row} |")).split("|")[3].split()[0])
