"""Collects every message from the code. `python -m tests.docs.messages` brings docs/messages.md up to date.

A message that states no remedy gets an empty cell, to be filled in on the page. Later runs keep it.
"""

import ast
import re
from collections import defaultdict
from itertools import product
from pathlib import Path

from fltool.readers.limits import over_limit

REPOSITORY = Path(__file__).parents[2]
PAGE = REPOSITORY / "docs" / "messages.md"
GAP = "…"
# The first pattern that a file's path matches gives its section.
SECTIONS = {
    "Recording a build": r"recorder/|fltool/(builds/|cli/(run|doctor)|readers/(recording|jacoco_exec))",
    "GitHub and the Action": r"action/|fltool/(github/|cli/(action|comment))",
    "Training and evaluation": r"fltool/(training|evaluation|cli/(train|export|evaluate)|readers/(cases|bug_reports))",
    "Reading a build": r"fltool/readers/",
    "Ranking and reports": r"",
}
ORDER = [
    "Reading a build",
    "Ranking and reports",
    "Recording a build",
    "GitHub and the Action",
    "Training and evaluation",
]
WITH_REMEDY = re.compile(r"(FltoolError|ApiError|(.*notes|Notes|self)\.(add|sentence))")
SENTENCE = re.compile(r"(.*(notes|crashes)\.append|(.*\.)?warn|abstained)")
WORDS_A_MESSAGE = re.compile(r"_doubts|_reason_to_abstain|_crash")


class Module:
    """Works out the texts that an expression can have, with a gap for whatever is only known at run time."""

    def __init__(self, path):
        self.tree = ast.parse(path.read_text(encoding="utf-8"))
        self.parent = {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}
        self.calls = [node for node in ast.walk(self.tree) if isinstance(node, ast.Call)]

    def messages(self):
        for table in (node for node in self.tree.body if isinstance(node, ast.Assign)):
            if ast.unparse(table.targets[0]) == "_OBSTACLES":
                yield from (advice.value.rpartition(". ")[::2] for advice in table.value.values)
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Return | ast.Yield) and WORDS_A_MESSAGE.fullmatch(self.function_around(node).name):
                yield from ((text, "") for text in self.texts(node.value))
        for call in self.calls:
            callee = ast.unparse(call.func)
            if callee.endswith("over_limit"):
                errors = [over_limit("", what, 0) for what in self.texts(call.args[1]) if what != GAP]
                yield from ((error.problem.replace(" 0 ", f" {GAP} "), error.remedy) for error in errors)
            elif WITH_REMEDY.fullmatch(callee) and any(isinstance(word, ast.Starred) for word in call.args):
                yield from self.pairs_of_texts()
            elif WITH_REMEDY.fullmatch(callee) and len(call.args) >= 3:
                for given in self.arguments_around(call):
                    yield from product(self.texts(call.args[-2], given), self.texts(call.args[-1], given))
            elif SENTENCE.fullmatch(callee) and call.args:
                yield from ((text, "") for text in self.texts(call.args[-1]))
            for keyword in call.keywords:
                if keyword.arg in ("abstention", "notes"):
                    for part in getattr(keyword.value, "elts", [keyword.value]):
                        yield from ((text, "") for text in self.texts(part))

    def pairs_of_texts(self):
        """The rows of a table of problems and remedies."""
        for node in ast.walk(self.tree):
            match node:
                case ast.Tuple(elts=[ast.Constant(value=str(problem)), ast.Constant(value=str(remedy))]):
                    if " " in problem:
                        yield problem, remedy

    def texts(self, node, given=None):
        """`given` has the arguments of one call of the function around the node."""
        match node:
            case ast.Constant(value=str(text)):
                return [text]
            case ast.JoinedStr(values=parts):
                return ["".join(choice) for choice in product(*(self.texts(part, given) for part in parts))]
            case ast.FormattedValue(value=ast.Name() as name):
                return self.texts(name, given)
            case ast.IfExp():
                return self.texts(node.body, given) + self.texts(node.orelse, given)
            case ast.BinOp(op=ast.Add()):
                return list(map("".join, product(self.texts(node.left, given), self.texts(node.right, given))))
            case ast.Name(id=name) if given and name in given:
                return self.texts(given[name])
            case ast.Name():
                return [text for value in self.assigned_to(node) for text in self.texts(value, given)] or [GAP]
            case ast.Subscript(value=ast.Name() as table) | ast.Call(func=ast.Attribute(value=table, attr="get")):
                values = [value for known in self.assigned_to(table) for value in getattr(known, "values", ())]
                return [text for value in values for text in self.texts(value)] or [GAP]
            case ast.Call(func=ast.Attribute(value=ast.Constant(value=" "), attr="join"), args=[ast.Tuple() as parts]):
                return [" ".join(choice) for choice in product(*(self.texts(part, given) for part in parts.elts))]
        return [GAP]

    def function_around(self, node):
        while node and not isinstance(node, ast.FunctionDef):
            node = self.parent.get(node)
        return node

    def arguments_around(self, node):
        """A helper that words a message is read once for each of its callers."""
        function = self.function_around(node)
        names = [argument.arg for argument in function.args.args if argument.arg != "self"] if function else []
        if not {"problem", "remedy"}.intersection(names):
            return [{}]
        calls = [call for call in self.calls if ast.unparse(call.func).removeprefix("self.") == function.name]
        return [dict(zip(names, call.args, strict=False)) for call in calls] or [{}]

    def assigned_to(self, name):
        """The last assignment before it in its function, or else in the module."""
        function = self.function_around(name)
        for statements in (ast.walk(function) if function else (), self.tree.body):
            earlier = [
                node
                for node in statements
                if isinstance(node, ast.Assign)
                and ast.unparse(node.targets[0]) == ast.unparse(name)
                and node.end_lineno < name.lineno
            ]
            if earlier:
                return [max(earlier, key=lambda node: node.lineno).value]
        return []


def messages_outside_python(path):
    text = path.read_text(encoding="utf-8")
    for warning in re.findall(r'::warning title=fltool::([^"]+)"', text):
        yield re.sub(r"\{.*?\}", GAP, warning), ""
    for argument in re.findall(r"Recording\.note\((.*?)\);\n", text, re.DOTALL):
        pieces = re.split(r'"((?:[^"\\]|\\.)*)"', argument)
        yield "".join(piece if at % 2 else GAP * bool(piece.strip(" +\n")) for at, piece in enumerate(pieces)), ""


def in_code():
    """For each section, each message with the remedies that the code gives for it."""
    found = {section: defaultdict(set) for section in ORDER}
    sources = [(path, Module(path).messages()) for path in REPOSITORY.glob("fltool/**/*.py")]
    others = [*REPOSITORY.glob("action/*.py"), *REPOSITORY.glob("action/*.sh")]
    others += REPOSITORY.glob("recorder/src/main/**/*.java")
    for path, messages in [*sources, *((path, messages_outside_python(path)) for path in others)]:
        relative = path.relative_to(REPOSITORY).as_posix()
        section = next(section for section, pattern in SECTIONS.items() if re.match(pattern, relative))
        for message, remedy in messages:
            if re.search("[a-z]", message) and message != f"it has more than {GAP} {GAP}":
                found[section][cell(message)].update([cell(remedy)] if re.search("[a-z]", remedy) else [])
    return found


def cell(text):
    plain = re.sub(f"{GAP}+", GAP, " ".join(text.split())).rstrip(".")
    parts = plain.split("`")
    parts[::2] = [re.sub(r"([*<])", r"\\\1", part) for part in parts[::2]]
    return "`".join(parts).replace("|", "\\|")


def rows_of(page):
    return dict(re.findall(r"^\| (?!Message \|)(.+?) \| (.*?) ?\|$", page, re.MULTILINE))


def updated(page):
    written = rows_of(page)
    text = page.partition("\n## ")[0]
    for section, messages in in_code().items():
        text += f"\n## {section}\n\n| Message | Remedy |\n|---|---|\n"
        for message in sorted(messages, key=lambda message: (message.lower(), message)):
            text += f"| {message} | {'. Or: '.join(sorted(messages[message])) or written.get(message, '')} |\n"
    return text


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
