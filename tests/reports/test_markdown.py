"""The comment as GitHub's own parser, cmark-gfm, reads it."""

import random
import re
from dataclasses import replace
from html.parser import HTMLParser

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options

from fltool.errors import FltoolError
from fltool.reports.markdown import LARGEST_COMMENT
from fltool.reports.markdown_text import block, cell, code, prose
from fltool.reports.render import render
from tests.reports.rankings import FAILURE, RED, TOTAL, filled_with

PIECES = [
    *"`*_~|\\[]()<>&#!$@:-+=.\"' \n\t",
    *["```", "~~~", "\\|", "\n\n", "    ", "1. ", "---", "\n# ", "\n> ", "[^1]", "[!NOTE]", "- [ ] ", "word", "é"],
    *["@octocat", "@org/team", "#12", "GH-12", "a/b#12", "deadbeef1234", ":tada:", "$x$", "&lt;", "&#64;me"],
    *[
        "<b>",
        "</details>",
        "<!--",
        "<img src=x>",
        "![a](b)",
        "[a](b)",
        "http://a.example",
        "www.a.example",
        "a@b.example",
    ],
]
LIVE_ON_GITHUB = re.compile(r"@\w|#\d|GH-\d|\b[0-9a-f]{7,40}\b|:\w+:|\$|://|www\.")


class Page(HTMLParser):
    """`prose` is the text outside code, which GitHub goes on to search for mentions and references."""

    def __init__(self, markdown):
        super().__init__()
        self.tags, self.links, self.text, self.prose, self._in_code = [], [], "", "", False
        self.feed(cmarkgfm.github_flavored_markdown_to_html(markdown, Options.CMARK_OPT_UNSAFE))

    def handle_starttag(self, tag, attributes):
        self._in_code = tag == "code"
        self.tags += [] if self._in_code else [tag]
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_endtag(self, tag):
        self._in_code = False

    def handle_data(self, data):
        self.text += data
        self.prose += " " if self._in_code else data


def hostile_texts(count):
    generator = random.Random(7)
    texts = ("".join(generator.choices(PIECES, k=generator.randint(1, 7))) for _ in range(count))
    return [text for text in (*PIECES, *texts) if text.strip()]


def test_escaped_text_reads_back_as_it_was():
    for text in hostile_texts(3000):
        line = " ".join(text.split())
        as_code, as_prose = Page(code(text)), Page(prose(text))
        assert (as_code.tags, as_code.text.strip()) == (["p"], line), text
        assert (as_prose.tags, as_prose.text.strip().replace("`", "")) == (["p"], line.replace("`", "")), text
        assert not LIVE_ON_GITHUB.search(as_prose.prose), text
        assert Page(block(text)).text.strip() == text.strip(), text
        for written, alone in ((cell(text), as_prose), (cell(code(text)), as_code)):
            table = Page(f"| a | b |\n|-|-|\n| {written} | end |")
            assert table.text.split() == ["a", "b", *alone.text.split(), "end"], text


def test_no_text_changes_the_comments_structure():
    def structure(page):
        return [tag for tag in page.tags if tag != "pre"]

    expected = structure(Page(render(filled_with("plain"), "markdown")))
    for text in hostile_texts(40):
        page = Page(render(filled_with(text), "markdown"))
        assert structure(page) == expected, text
        assert all(link.startswith(RED.source_url) for link in page.links), text
        assert not LIVE_ON_GITHUB.search(page.prose), text


def test_links_are_permalinks_even_for_odd_paths():
    odd = replace(TOTAL, path="my app (v2)/Café#1.java")
    links = Page(render(replace(RED, suspects=(odd, odd)), "markdown")).links
    address = f"{RED.source_url}my%20app%20%28v2%29/Caf%C3%A9%231.java"
    assert links[:2] == [f"{address}#L41", f"{address}#L38-L45"]


@pytest.mark.parametrize("source_url", ["", "javascript:alert(1)//"])
def test_without_a_web_address_places_are_spelled_out(source_url):
    page = Page(render(replace(RED, source_url=source_url), "markdown"))
    assert not page.links
    assert "Coupon.java:15" in page.text


def test_a_long_comment_loses_whole_sections_and_says_so():
    wordy = replace(TOTAL, reasons=("long " * 200,) * 2)
    comment = render(replace(RED, suspects=(wordy,) * 200, failures=(FAILURE,) * 500), "markdown")
    assert len(comment.encode()) <= LARGEST_COMMENT
    assert comment.count("<details") == comment.count("</details>") == 2
    assert "more suspects" not in comment
    assert "500 failing tests" in comment
    assert "left out to fit" in comment


class TestOwnTemplate:
    @pytest.fixture
    def rendered(self, tmp_path):
        def render_with(source, ranking=RED, format="markdown"):
            (tmp_path / "own.j2").write_bytes(source if isinstance(source, bytes) else source.encode())
            return render(ranking, format, tmp_path / "own.j2")

        return render_with

    def test_values_are_escaped_without_being_asked(self, rendered):
        ranking = filled_with("<b> @all")
        assert rendered("**{{ ranking.failures[0].message }}**", ranking) == "**\\<b\\> `@all`**\n"
        assert rendered("<p>{{ ranking.advice }}</p>", ranking, "html") == "<p>&lt;b&gt; @all</p>\n"

    def test_can_build_on_the_shipped_one(self, rendered):
        comment = rendered(b'\xef\xbb\xbf{% include "comment.md.j2" %}\r\nAsk in the build channel.\r\n')
        assert comment.startswith("### fltool")
        assert comment.endswith("\nAsk in the build channel.\n")

    @pytest.mark.parametrize(
        ("source", "words"),
        [
            ("{{ ranking.__class__.__init__.__globals__ }}", "SecurityError"),
            ("{{ link.func.__globals__ }}", "SecurityError"),
            ('{% include "../pyproject.toml" %}', "TemplateNotFound"),
            ("{{ ranking.nothing }}", "nothing"),
            ("fine\n{% if %}", r"own\.j2:2"),
            ('{{ "x" * 900 }}'.join(["\n"] * 100), "longer than"),
            ("é".encode("latin-1"), "UTF-8"),
        ],
    )
    def test_a_bad_one_gets_one_clear_error(self, rendered, source, words):
        with pytest.raises(FltoolError, match=words):
            rendered(source)

    def test_json_has_none(self, rendered):
        with pytest.raises(FltoolError, match="no template"):
            rendered("x", format="json")
