import re

from tests.docs.messages import PAGE, REPOSITORY, catalogue, page

MESSAGES = [(name, message) for section in catalogue().values() for name, message in section.items()]


def test_the_page_is_made_from_the_catalogue():
    assert PAGE.read_text(encoding="utf-8") == page(), "Run `python -m tests.docs.messages`"


def test_every_message_has_a_remedy():
    assert [name for name, message in MESSAGES if not message.remedy] == []


def test_every_message_is_used():
    sources = [*REPOSITORY.glob("fltool/**/*.py"), *REPOSITORY.glob("action/*.py")]
    code = "".join(path.read_text(encoding="utf-8") for path in sources if path.parent.name != "errors")
    names = set(re.findall(r"\w+", code))
    # A shell script cannot import the catalogue, and repeats the words.
    scripts = "".join(path.read_text(encoding="utf-8") for path in REPOSITORY.glob("action/*.sh"))
    assert [name for name, message in MESSAGES if name not in names and message[0] not in scripts] == []
