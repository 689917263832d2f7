"""Every relative link in the manual leads to a file, and to a heading in it if it names one."""

import re
from urllib.parse import unquote, urlsplit

import pytest

from tests.docs.messages import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """GitHub writes a heading in lower case, without punctuation, and with a hyphen for each space."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    target = page.parent / unquote(link.path) if link.path else page
    return target.exists() and (not link.fragment or link.fragment in anchors(target))


def broken_links(page):
    without_code = re.sub(r"`[^`\n]*`", "", prose(page))
    links = [urlsplit(address) for address in re.findall(r"\]\(([^)\s]+)", without_code)]
    return [link.geturl() for link in links if not link.scheme and not resolves(page, link)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_resolves(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "## The `run` step's cost\n```sh\n# comment\n```\n"
        "[a](#the-run-steps-cost) [b](page.md) [c](https://example.com) `[d](code)`\n"
        "![e](gone.png) [`f`](page.md#gone) [g](#comment)\n"
    )
    assert broken_links(page) == ["gone.png", "page.md#gone", "#comment"]
