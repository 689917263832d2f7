from tests.docs.messages import PAGE, Module, rows_of, updated


def test_the_page_lists_exactly_the_messages_in_the_code():
    page = PAGE.read_text(encoding="utf-8")
    assert page == updated(page), "Run `python -m tests.docs.messages`"


def test_every_message_has_a_remedy():
    rows = rows_of(PAGE.read_text(encoding="utf-8"))
    assert len(rows) > 100
    assert [message for message, remedy in rows.items() if not remedy] == [], "Fill in their cells in docs/messages.md"


def test_messages_are_followed_through_names_and_helpers(tmp_path):
    source = tmp_path / "module.py"
    source.write_text(
        'AGAIN = "Try again"\n'
        "def refuse(path, problem):\n"
        "    raise FltoolError(path, problem, AGAIN)\n"
        "def read(path, notes):\n"
        '    refuse(path, f"row {path.row} is odd" if path else "it is empty")\n'
        '    notes.append("It was late.")\n'
    )
    assert set(Module(source).messages()) == {
        ("row … is odd", "Try again"),
        ("it is empty", "Try again"),
        ("It was late.", ""),
    }
