import random
from collections import Counter
from pathlib import Path

import javalang
import pytest

from fltool.project.java.indexing import parse_all
from fltool.project.java.parser import parse_java
from fltool.project.java.project import Project
from fltool.project.java.tables import Field, Kind, ParsedFile, Trait
from fltool.project.java.terms import stems, terms

SUSPECTS = """package a.b;
/** The licence. */
public abstract class Outer<T> extends Base implements Runnable {
    static { load(); }
    { count++; }
    Runnable field = () -> { inField(); };
    Outer(int size) { super(size); }
    abstract void noBody();
    /** Sorts the parcels. */
    @Override
    public void run() {
        items.forEach(item -> {
            use(item); // one by one
        });
        new Thread() {
            public void run() { spin("still spinning"); }
        }.start();
        class Local { int twice(int... x) { return 2; } }
    }
    enum Mode { FAST { int speed() { return 9; } }; int speed() { return 1; } }
    record Point(int x) { Point { check(x); } }
    interface Named { default String name() { return ""; } String other(); }
}
"""

NEWEST_JAVA = '''import module java.base;
sealed class Shapes extends Base permits Round {
    Shapes(int x) {
        if (x < 0) { throw new IllegalArgumentException(); }
        super(x);
    }
    int area(Object o) {
        if (o instanceof Geo.Box(int a, Geo.Side(var b))) { return a; }
        return switch (o) {
            case Geo.Box(int a) when a > 1 -> { yield a; }
            case final Round r -> 2;
            case Flat _, Empty _ -> 3;
            case null, default -> 4;
        };
    }
    String text(String @Nullable ... parts) {
        return """
            an open brace {
            """;
    }
    void last() { }
}
'''

STATEMENTS = """class C {
    int f(int[] xs) {
        int total = 0;
        assert xs != null;
        outer:
        for (int x : xs) {
            for (int i = 0; i < x; i++) { if (i > 3) continue outer; else if (i < 0) break; }
        }
        do { total--; } while (total > 5);
        while (total < 0) total++;
        switch (total) { case 1: total = 2; break; default: return 0; }
        synchronized (this) { notify(); }
        try (Reader in = open()) { in.read(); } catch (Exception e) { throw new Error(e); } finally { done(); }
        return total;
    }
}
"""
JAVALANG_KINDS = {"LocalVariableDeclaration": "DECLARATION", "StatementExpression": "EXPRESSION"}


def spans(parsed):
    project = Project({"X.java": parsed})
    lines = parsed.methods[["start_line", "end_line"]].tolist()
    return [(f"{project.class_name(row)}.{name}", *lines[row]) for row, name in enumerate(parsed.names)]


def test_a_suspect_is_a_method_constructor_or_initializer_with_a_body():
    assert spans(parse_java(SUSPECTS.encode())) == [
        ("Outer.<initializer>", 4, 4),
        ("Outer.<initializer>", 5, 5),
        ("Outer.Outer", 7, 7),
        ("Outer.run", 10, 19),
        ("Outer.run", 16, 16),
        ("Outer.Local.twice", 18, 18),
        ("Outer.Mode.FAST.speed", 20, 20),
        ("Outer.Mode.speed", 20, 20),
        ("Outer.Point.Point", 21, 21),
        ("Outer.Named.name", 22, 22),
    ]


def test_a_lambda_belongs_to_its_method_and_an_anonymous_class_does_not():
    project = Project({"X.java": parse_java(SUSPECTS.encode())})
    assert project.slot_method[[6, 13, 16, 17]].tolist() == [-1, 3, 4, 3]
    assert project.methods["traits"][[2, 3, 5]].tolist() == [Trait.CONSTRUCTOR, Trait.PUBLIC, Trait.VARARGS]


def test_words_are_filed_by_method_and_field():
    parsed = parse_java(SUSPECTS.encode())

    def places(word):
        return parsed.postings[parsed.postings["term"] == terms(word)[0]][["method", "field"]].tolist()

    assert places("parcel") == [(3, Field.COMMENT)]
    assert places("spinning") == [(4, Field.CODE)]
    assert places("licence") == [(-1, Field.COMMENT)]
    assert [(literal.method, literal.line, literal.text) for literal in parsed.literals] == [(4, 16, "still spinning")]


def test_the_newest_java_loses_no_method_and_is_not_called_broken():
    parsed = parse_java(NEWEST_JAVA.encode())
    expected = [("Shapes.Shapes", 3, 6), ("Shapes.area", 7, 15), ("Shapes.text", 16, 20), ("Shapes.last", 21, 21)]
    assert spans(parsed) == expected
    assert not parsed.is_broken
    assert spans(parse_java(b"void main() {\n  IO.println(1);\n}\n")) == [("X.main", 1, 3)]


def test_statement_kinds_are_javalangs():
    method = next(node for _, node in javalang.parse.parse(STATEMENTS).filter(javalang.tree.MethodDeclaration))
    names = [type(node).__name__ for _, node in method]
    theirs = Counter(
        JAVALANG_KINDS.get(name, name.removesuffix("Statement").upper())
        for name in names
        if name.endswith("Statement") or name in JAVALANG_KINDS
    )
    ours = Counter(Kind(kind).name for kind in parse_java(STATEMENTS.encode()).statements["kind"])
    # javalang has no node for the blocks of try and synchronized, nor for a loop's own variable.
    assert ours - theirs == Counter(BLOCK=4, DECLARATION=1)
    assert not theirs - ours
    assert len(ours) == len(Kind) - 1


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("latin-1"),
    ],
    ids=["crlf", "cr", "bom", "latin-1"],
)
def test_a_file_reads_the_same_however_it_was_saved(save):
    text = SUSPECTS.replace("parcels", "größten").replace("items", "größen")
    clean, saved = parse_java(text.encode()), parse_java(save(text))
    assert spans(saved) == spans(clean)
    assert saved.statements.tolist() == clean.statements.tolist()
    assert saved.postings.tolist() == clean.postings.tolist()


def test_a_missing_brace_costs_only_its_own_method():
    text = "class C {\n  void a() {\n    if (x) {\n      y();\n  }\n\n  void b() {\n    z();\n  }\n}\n"
    parsed = parse_java(text.encode())
    assert spans(parsed) == [("C.a", 2, 5), ("C.b", 7, 9)]
    assert parsed.is_broken


def test_any_damage_gives_tables_that_hold_together():
    chance = random.Random(1)
    for _ in range(400):
        text = bytearray(chance.choice([SUSPECTS, NEWEST_JAVA, STATEMENTS]).encode())
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(text))
            text[at : at + chance.randrange(20)] = bytes(chance.choices(b'{}();"/*\n\xff.<', k=chance.randrange(3)))
        parsed = parse_java(bytes(text))
        assert ParsedFile.decode(parsed.encode()).encode() == parsed.encode()
        assert all(1 <= first <= last <= parsed.line_count for _, first, last in spans(parsed))
        assert all(parent < row for row, parent in enumerate(parsed.statements["parent"]))


def test_compounds_count_in_parts_and_whole():
    assert stems("parseHTTPDates") == ["pars", "http", "date", "parsehttpdates"]
    assert stems("parseLong") == ["pars", "long", "parselong"]
    assert stems("long") == stems("the") == []


@pytest.mark.parametrize("damage", ["garbage", "flipped byte", "not a folder"])
def test_a_damaged_cache_is_only_a_miss(damage, tmp_path, monkeypatch):
    monkeypatch.setenv("FLTOOL_CACHE", str(tmp_path / "cache"))
    [clean] = parse_all([SUSPECTS.encode()])
    database = Path(tmp_path, "cache", "sources.sqlite")
    if damage == "not a folder":
        monkeypatch.setenv("FLTOOL_CACHE", str(database / "below"))
    else:
        stored = database.read_bytes()
        assert b'"twice"' in stored
        database.write_bytes(b"x" * 5000 if damage == "garbage" else stored.replace(b'"twice"', b'"thric"'))
    assert parse_all([SUSPECTS.encode()])[0].encode() == clean.encode()
