"""The time that fltool, GZoltar and Flacoco add to a failing `mvn test` to get a ranking, and their rank of the fault.

    python -m benchmarks.peers MODULE... [--rounds 3]

Each is a Maven module in a git checkout, whose only uncommitted change is the fault. For its ranking, fltool is not
told of the change. Two more rows time its proof, which undoes the change, and `--try-edits` with no change.
The peers run the tests again after the build. They are handed the compiled classes and the classpath, untimed.
"""

import argparse
import csv
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.build_timing import DEPENDENCY_PLUGIN, MAVEN, Cost, fetch_jar, interleaved, timed
from fltool.inputs.coverage.jacoco_exec import find_java
from fltool.project.diff import read_change
from fltool.project.layout import Resolver, find_sources

TEST = [*MAVEN, "--offline", "test"]
WAYS_TO_RUN = {
    "fltool": ("--base", "none", "--budget", "0"),
    "fltool with a proof": (),
    "fltool with edits": ("--base", "none", "--try-edits"),
}
CLASSES, TEST_CLASSES = "target/classes", "target/test-classes"
POM = """<project><modelVersion>4.0.0</modelVersion><groupId>peer</groupId><artifactId>peer</artifactId>
<version>1</version><dependencies><dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>
</dependency></dependencies></project>"""

type LineScore = tuple[str, int, float]
"""A class's binary name, a line, and its suspicion."""


def classpath_of(module: Path, scratch: Path) -> str:
    listing = scratch / "classpath"
    timed([*MAVEN, f"{DEPENDENCY_PLUGIN}:build-classpath", f"-Dmdep.outputFile={listing}"], module)
    return listing.read_text()


def classpath_for(coordinates: str, scratch: Path) -> str:
    (scratch / "pom.xml").write_text(POM.format(*coordinates.split(":")))
    return classpath_of(scratch, scratch)


@dataclass
class Peers:
    scratch: Path
    gzoltar: Path
    gzoltar_agent: Path
    flacoco: str

    def run_gzoltar(self, module: Path, libraries: str) -> Cost:
        classpath = os.pathsep.join([CLASSES, TEST_CLASSES, libraries, str(self.gzoltar)])
        java, main = find_java(), ["-cp", classpath, "com.gzoltar.cli.Main"]
        tests, data = self.scratch / "tests.txt", self.scratch / "gzoltar.ser"
        data.unlink(missing_ok=True)
        agent = f"-javaagent:{self.gzoltar_agent}=destfile={data},buildlocation={CLASSES},inclnolocationclasses=false"
        report = ["--buildLocation", CLASSES, "--dataFile", data, "--outputDirectory", self.scratch]
        report += ["--granularity", "line", "--family", "sfl", "--formula", "ochiai", "--formatter", "txt"]
        report += ["--inclPublicMethods", "--inclStaticConstructors", "--inclDeprecatedMethods"]
        return (
            timed([java, *main, "listTestMethods", TEST_CLASSES, "--outputFile", tests], module)
            + timed([java, agent, *main, "runTestMethods", "--testMethods", tests, "--collectCoverage"], module)
            + timed([java, *main, "faultLocalizationReport", *report], module)
        )

    def gzoltar_scores(self) -> Iterable[LineScore]:
        """A row reads `a.b$C#method(int):12;0.5`."""
        for row in (self.scratch / "sfl/txt/ochiai.ranking.csv").read_text().splitlines()[1:]:
            place, _, score = row.rpartition(";")
            yield place.partition("#")[0].replace("$", ".", 1), int(place.rpartition(":")[2]), float(score)

    def run_flacoco(self, module: Path, libraries: str) -> Cost:
        options = ["--projectpath", module, "--classpath", libraries, "--format", "CSV"]
        options += ["--output", self.scratch / "flacoco.csv"]
        return timed([find_java(), "-cp", self.flacoco, "fr.spoonlabs.flacoco.cli.FlacocoMain", *options], module)

    def flacoco_scores(self) -> Iterable[LineScore]:
        with (self.scratch / "flacoco.csv").open() as file:
            return [(name, int(line), float(score)) for name, line, score in csv.reader(file)]


def rank_of_fault(module: Path, methods: list[dict], scores: list[float]) -> str:
    """Ties take the worst rank."""
    change = read_change(module, "HEAD").lines
    faulty = [
        score
        for method, score in zip(methods, scores, strict=True)
        if any(method["start_line"] <= line <= method["end_line"] for line in change.get(method["path"], ()))
    ]
    return str(sum(score >= max(faulty) for score in scores)) if any(faulty) else "missed"


def method_scores(module: Path, methods: list[dict], lines: Iterable[LineScore]) -> list[float]:
    """A method scores as its best line."""
    resolver = Resolver(find_sources(module))
    by_file: dict[str | None, list[tuple[int, float]]] = {}
    for name, line, score in lines:
        by_file.setdefault(resolver.find_class(name), []).append((line, score))
    return [
        max((score for line, score in by_file.get(path, ()) if start <= line <= end), default=0.0)
        for path, start, end in ((method["path"], method["start_line"], method["end_line"]) for method in methods)
    ]


def compare(module: Path, peers: Peers, rounds: int) -> list[list[str]]:
    timed([*MAVEN, "test-compile"], module)
    timed([*MAVEN, "test"], module, status=1)
    libraries = classpath_of(module, peers.scratch)
    failed: dict[str, str] = {}

    def result_of(name: str) -> Path:
        return peers.scratch / f"{name}.json"

    def cold_fltool(name: str) -> Cost:
        shutil.rmtree(os.environ["FLTOOL_CACHE"], ignore_errors=True)
        options = [*WAYS_TO_RUN[name], "--top", "0", "--format", "json", "--output", result_of(name)]
        return timed([sys.executable, "-m", "fltool", "run", *options, "--", *TEST], module, status=1)

    def peer(name: str, run: Callable[[Path, str], Cost]) -> Cost:
        try:
            return Cost(0, 0) if name in failed else run(module, libraries)
        except RuntimeError as error:
            print(failed.setdefault(name, f"{name}: {error}"), file=sys.stderr)
            return Cost(0, 0)

    runs = {"plain": partial(timed, TEST, module, status=1)} | {
        name: partial(cold_fltool, name) for name in WAYS_TO_RUN
    }
    runs |= {"GZoltar": partial(peer, "GZoltar", peers.run_gzoltar)}
    runs |= {"Flacoco": partial(peer, "Flacoco", peers.run_flacoco)}
    costs = interleaved(runs, rounds)
    plain = costs.pop("plain")
    costs |= {name: Cost(costs[name].wall - plain.wall, costs[name].cpu - plain.cpu) for name in WAYS_TO_RUN}
    results = {name: json.loads(result_of(name).read_text()) for name in WAYS_TO_RUN}
    methods = results["fltool"]["suspects"]
    lowest = min(method["score"] for method in methods)
    scores = {
        "fltool": lambda: [method["score"] - lowest + 1 for method in methods],
        "GZoltar": lambda: method_scores(module, methods, peers.gzoltar_scores()),
        "Flacoco": lambda: method_scores(module, methods, peers.flacoco_scores()),
    }
    rows = [[module.name, "the plain build", f"{plain.cpu:.1f} s", f"{plain.wall:.1f} s", ""]]
    for name, cost in costs.items():
        if name in failed:
            rows.append(["", name, "", "", "stopped with an error"])
            continue
        if name in scores:
            own = scores[name]()
            answer = rank_of_fault(module, methods, own) if any(own) else "no ranking"
        else:
            proven = sum(cause["proven"] for cause in results[name]["causes"])
            answer = f"{proven} proven, {len(results[name].get('edits', ()))} leads"
        rows.append(["", name, f"{cost.cpu:+.1f} s", f"{cost.wall:+.1f} s", answer])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ["FLTOOL_CACHE"] = str(scratch / "cache")
        peers = Peers(
            scratch,
            fetch_jar("com.gzoltar:com.gzoltar.cli:1.7.3:jar:jar-with-dependencies", scratch),
            fetch_jar("com.gzoltar:com.gzoltar.agent:1.7.3:jar:runtime", scratch),
            classpath_for("com.github.spoonlabs:flacoco:1.0.6", scratch),
        )
        print("| Project | Tool | CPU | Wall | Rank of the fault |\n|---|---|--:|--:|--:|")
        for module in arguments.modules:
            for row in compare(module.resolve(), peers, arguments.rounds):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
