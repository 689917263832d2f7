"""Containing a syntax error, which can otherwise swallow every method after it."""

import re

from tree_sitter import Parser

FIRST_MEMBER = re.compile(rb"\{[ \t]*\n\s*?^([ \t]+)\S", re.MULTILINE)
NOT_A_LINE_BREAK = re.compile(rb"[^\n]")


def without_broken_bodies(source: bytes, parser: Parser) -> bytes:
    """Blanks the body of each member that does not parse alone. Indentation tells the members apart."""
    first = FIRST_MEMBER.search(source)
    if not first:
        return source
    indent = re.escape(first[1])
    body = re.compile(
        rb"^%s\S[^\n]*\{[ \t]*\n"  # a line at the members' indentation that opens a body
        rb"(?P<body>(?:(?:%s[ \t][^\n]*|[ \t]*)\n)++)"  # lines that are deeper or blank
        rb"(?P<brace>%s\})?" % ((indent,) * 3),
        re.MULTILINE,
    )

    def checked(member: re.Match[bytes]) -> bytes:
        if not parser.parse(b"class C {\n%s\n}" % member[0]).root_node.has_error:
            return member[0]
        head, blank = source[member.start() : member.start("body")], NOT_A_LINE_BREAK.sub(b"", member["body"])
        # A missing last brace goes on the body's last line, so that the line numbers stay.
        return head + (blank + member["brace"] if member["brace"] else blank[:-1] + b"}\n")

    return body.sub(checked, source)
