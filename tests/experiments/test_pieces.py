"""Cutting and searching, which need no JVM."""

import math
import random
from functools import cache

import pytest

from fltool.domain.evidence import Failure, Thrown
from fltool.experiments.cut_change import CutChange
from fltool.experiments.pieces import files_without
from fltool.experiments.search import first_that_holds, pruned, smallest
from fltool.experiments.splitting import split
from fltool.experiments.suspicion import Suspicion
from fltool.inputs.build_log import compile_errors
from fltool.project.base import default_bases
from fltool.project.diff import read_change
from fltool.project.java.code_lines import code_lines
from tests.experiments.repositories import Repository
from tests.project.test_diff import git

PATH = "src/main/java/shop/Till.java"


def cut_of(shop):
    return CutChange(shop.root, read_change(shop.root, "HEAD"))


def random_members(chance):
    def body():
        statements = ["a++;", "// note", "if (a > 1) {\n    a--;\n}", "a = a * 2; /* twice */", "", "a = a * 3;"]
        return "\n".join(chance.choices(statements, k=chance.randrange(5)))

    members = [
        f"int first = {chance.randrange(2)};",
        f"/** One. */\nvoid one(int a) {{\n{body()}\n}}",
        f"void two({chance.choice(['int', 'long'])} a) {{\n{body()}\n}}",
        f"static class Inner {{\nvoid three(int a) {{\n{body()}\n}}\n}}",
        f"enum Kind {{\nA,\n{chance.choice(['B', 'C'])}\n}}",
        f"enum Step {{\nONE {{\nvoid six(int a) {{\n{body()}\n}}\n}},\nTWO;\nvoid six(int a) {{ }}\n}}",
        f"int four() {{ return {chance.randrange(2)}; }} int five;",
    ]
    return [member for member in members if chance.random() < 0.8]


def test_undoing_all_pieces_or_all_their_lines_gives_the_old_code(tmp_path):
    shop, chance = Repository(tmp_path), random.Random(0)
    for round in range(40):
        shop.main_class("Till", f"int round{round};", *random_members(chance))
        old = (tmp_path / PATH).read_bytes()
        shop.commit()
        shop.main_class("Till", *random_members(chance))
        pieces = cut_of(shop).pieces
        for chosen in (pieces, [part for piece in pieces for part in split(piece)]):
            assert list(code_lines(files_without(chosen)[PATH]).values()) == list(code_lines(old).values())


def test_comments_layout_and_moved_methods_are_no_pieces(tmp_path):
    shop = Repository(tmp_path)
    shop.main_class("Till", "int a() {\nreturn 1 + 2;\n}", "int b() {\nreturn 3;\n}")
    shop.commit()
    shop.main_class("Till", "/** New. */\nint b() {\nreturn 4;\n}", "int a() {\n// why\nreturn 1\n+ 2;\n}")
    [piece] = cut_of(shop).pieces
    assert (piece.member.name, piece.hunk.new, piece.declares) == ("Till.b", ("    return 4;\n",), frozenset())


def test_java_25_that_the_grammar_rejects_is_still_cut_by_member(tmp_path):
    def till(imports, number):
        source = f"""package shop;
            {imports}
            class Till extends Base {{
                Till(int a) {{
                    check(a, {number});
                    super(a);
                }}
                int kind(Object o) {{
                    return switch (o) {{ case List _, Set _ -> {number}; default -> 0; }};
                }}
            }}
            """
        (tmp_path / PATH).write_text(source)

    shop = Repository(tmp_path)
    shop.main_class("Till")
    till("import module java.base;", 1)
    shop.commit()
    till("", 2)
    module, *others = sorted(cut_of(shop).pieces, key=lambda piece: piece.member.name)
    assert module.member.is_import and {"List", "Set"} <= module.declares
    assert [piece.member.name for piece in others] == ["Till", "Till.kind"]


@pytest.mark.parametrize("body", ["if (a > 0) {\na--;", "a--;\n}"])
def test_a_file_with_a_stray_brace_is_cut_as_plain_text(tmp_path, body):
    shop = Repository(tmp_path)
    shop.main_class("Till", "void one(int a) {\na++;\n}", "void two() {\n}")
    shop.commit()
    shop.main_class("Till", f"void one(int a) {{\n{body}\n}}", "void two() {\n}")
    assert {piece.member.name for piece in cut_of(shop).pieces} == {""}


def test_code_that_is_commented_out_is_a_piece(tmp_path):
    shop = Repository(tmp_path)
    shop.main_class("Till", "void a() {\nrun();\n}")
    old = (tmp_path / PATH).read_bytes()
    shop.commit()
    shop.main_class("Till", "void a() {\n/*\nrun();\n*/\n}")
    assert files_without(cut_of(shop).pieces) == {PATH: old}


def test_a_checkout_with_crlf_and_latin_1_keeps_both(tmp_path):
    shop = Repository(tmp_path)
    git(tmp_path, "config", "core.autocrlf", "true")
    old = b'class Till {\r\n    String a() {\r\n        run();\r\n        return "\xe9";\r\n    }\r\n}\r\n'
    shop.write(PATH, old)
    shop.commit()
    shop.write(PATH, old.replace(b"        run();\r\n", b"").replace(b'"\xe9"', b'"\xe8"'))
    assert files_without(cut_of(shop).pieces) == {PATH: old}


def test_kotlin_that_the_test_names_is_undone_first_and_other_tests_last(tmp_path):
    shop = Repository(tmp_path)
    paths = ["src/main/kotlin/Person.kt", "src/main/kotlin/Cache.kt", "src/test/kotlin/ATest.kt"]
    for number in range(2):
        for path in paths:
            shop.write(path, f"val size = {number}\n")
        if not number:
            shop.commit()
    suspicion = Suspicion(Failure("PersonTest::name", "", ()), "val person = Person()", None, (), ())
    assert [piece.file.path for piece in suspicion.in_order(cut_of(shop).pieces)] == paths


@pytest.mark.parametrize(
    ("path", "source", "message", "is_unread"),
    [
        ("README.md", "// See README.md", "", True),
        (".travis.yml", 'read("README.md")', "", True),
        ("src/site/use.xml", 'read("src/test/data")', "", True),
        ("README.md", 'read("../README.md")', "", False),
        ("docs/use.md", 'Files.walk(Path.of("docs"))', "", False),
        (".travis.yml", "", "No JDK in .travis.yml.", False),
        ("src/test/resources/README.md", "", "", False),
    ],
)
def test_prose_is_passed_over_unless_the_test_names_it(path, source, message, is_unread):
    failure = Failure("ManualTest::title", "", (Thrown("java.lang.AssertionError", message, ()),))
    assert Suspicion(failure, source, None, (), ()).is_unread(path) is is_unread


def test_a_link_cannot_be_undone_and_is_named(tmp_path):
    shop = Repository(tmp_path)
    shop.commit()
    (tmp_path / "src").mkdir()
    (tmp_path / "src/link").symlink_to("../pom.xml")
    assert cut_of(shop).beyond_reach == ["src/link"]


def test_the_base_is_the_last_commit_for_uncommitted_work_and_then_the_default_branch(tmp_path):
    shop = Repository(tmp_path)
    assert default_bases(tmp_path) == []
    shop.branch()
    shop.main_class("Till", "int a;")
    assert default_bases(tmp_path) == ["HEAD"]
    shop.commit()
    shop.write("build.log", "no part of the work")
    assert default_bases(tmp_path) == ["main"]
    shop.edit("Till.java", "int", "long")
    assert default_bases(tmp_path) == ["HEAD", "main"]


def test_the_questions_grow_with_the_logarithm_of_the_change():
    chance = random.Random(1)
    for size in (1, 2, 7, 500, 20_000):
        for _ in range(20):
            causes = set(chance.sample(range(size), min(size, chance.randint(1, 3))))
            suffices = cache(causes.issubset)
            assert set(smallest(range(size), lambda some, ask=suffices: ask(frozenset(some)))) == causes
            assert suffices.cache_info().misses <= len(causes) * (2 * math.log2(size) + 2)


def test_pruning_keeps_just_what_is_needed():
    chance = random.Random(2)
    for size in range(1, 40):
        needed = set(chance.sample(range(size), chance.randint(1, size)))

        def remains(items, some, needed=needed):
            return [item for item in items if item not in some] if needed.isdisjoint(some) else None

        assert set(pruned(range(size), remains)) == needed


def test_the_first_number_that_holds():
    for last in range(1, 20):
        assert [first_that_holds(answer.__le__, last) for answer in range(1, last + 1)] == list(range(1, last + 1))


@pytest.mark.parametrize(
    ("row", "path"),
    [
        ("[ERROR] /my shop/src/A.java:[7,20] bad", "src/A.java"),
        ("/my shop/src/A.java:7: error: bad", "src/A.java"),
        ("e: file:///my%20shop/src/A.kt:7:20 bad", "src/A.kt"),
        ("e: /my shop/src/A.kt: (7, 20): bad", "src/A.kt"),
        ("[ERROR] /my shop/src/A.kt: (7, 20) bad", "src/A.kt"),
        ("/my shop/src/A.groovy: 7: bad", "src/A.groovy"),
    ],
)
def test_each_compilers_form_of_an_error(tmp_path, row, path):
    root = tmp_path / "/my shop"
    assert compile_errors(f"{row}\r\nCompilation failed\r\n{row}", root) == [(path, 7, "bad")]
    assert compile_errors(f"{row}\nYou have 1 Checkstyle violation", root) == []
