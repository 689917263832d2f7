"""The fingerprint by which GitHub's code scanning follows a line from one commit to the next.

GitHub's upload action computes the same value, and warns about a result that carries another.
"""

WINDOW = 100
BASE = 37
END_OF_FILE = 0xFFFF


def line_hash(lines: list[str], number: int) -> str:
    """A hash of the 100 characters from the start of a line, less spaces and tabs, and its count so far in the file."""
    text = "\n".join(lines).replace(" ", "").replace("\t", "")
    # JavaScript counts characters in UTF-16.
    units = [*memoryview(text.encode("utf-16")[2:]).cast("H"), END_OF_FILE, *bytes(WINDOW)]
    starts = [0, *(index + 1 for index, unit in enumerate(units) if unit == ord("\n"))][:number]
    windows = [tuple(units[start : start + WINDOW]) for start in starts]
    value = 0
    for unit in windows[-1]:
        value = (value * BASE + unit) % 2**64
    return f"{value:x}:{windows.count(windows[-1])}"
