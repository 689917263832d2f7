"""Reading single declarations and calls off a tree-sitter tree."""

import re
from zlib import crc32

from tree_sitter import Node

from fltool.project.java.tables import ANY_ARITY, Receiver, Trait

TYPE_ARGUMENTS = re.compile(rb"<.*>|@\w+", re.DOTALL)
MODIFIER = re.compile(rb"@?\w+")
MODIFIER_TRAITS = {
    b"public": Trait.PUBLIC.value,
    b"private": Trait.PRIVATE.value,
    b"static": Trait.STATIC.value,
    b"@Test": Trait.TEST.value,
    b"@ParameterizedTest": Trait.TEST.value,
}
INITIALIZER_NAME = "<initializer>"
THIS, TYPE, RESULT, UNKNOWN = (form.value for form in Receiver)


class Syntax:
    """One file's text. `variables` maps a name to the type of its latest declaration, which is nearly always right."""

    def __init__(self, source: bytes) -> None:
        self.source = source
        self.variables: dict[bytes, bytes] = {}

    def text(self, node: Node | None) -> bytes:
        return self.source[node.start_byte : node.end_byte] if node else b""

    def field(self, node: Node, name: str) -> bytes:
        return self.text(node.child_by_field_name(name))

    def simple_type(self, node: Node | None) -> bytes:
        """`java.util.List<T>` gives `List`."""
        text = self.text(node)
        return text if text.isalnum() else TYPE_ARGUMENTS.sub(b"", text).rpartition(b".")[2].strip()

    def supertypes(self, declaration: Node) -> list[str]:
        found: list[Node] = []
        for child in declaration.named_children:
            if child.type == "superclass":
                found += child.named_children
            elif child.type in ("super_interfaces", "extends_interfaces"):
                found += (node for type_list in child.named_children for node in type_list.named_children)
        return [self.simple_type(node).decode() for node in found if not node.is_extra]

    def signature(self, method: Node) -> tuple[str, int, int, int]:
        """Name, arity, traits and the id of the result's type."""
        if method.type == "static_initializer":
            return INITIALIZER_NAME, 0, Trait.INITIALIZER | Trait.STATIC, 0
        if method.type == "block":
            return INITIALIZER_NAME, 0, Trait.INITIALIZER, 0
        traits = 0 if method.type == "method_declaration" else Trait.CONSTRUCTOR.value
        if (first := method.child(0)) and first.type == "modifiers":
            for word in MODIFIER.findall(self.text(first)):
                traits |= MODIFIER_TRAITS.get(word, 0)
        arity = ANY_ARITY
        if parameters := method.child_by_field_name("parameters"):
            kinds = [parameter.type for parameter in parameters.named_children]
            arity = kinds.count("formal_parameter")
            if "spread_parameter" in kinds:
                traits |= Trait.VARARGS.value
        returns = crc32(self.simple_type(method.child_by_field_name("type")))
        return self.field(method, "name").decode(), arity, traits, returns

    def declare(self, declaration: Node) -> None:
        declared = self.simple_type(declaration.child_by_field_name("type"))
        for declarator in declaration.children_by_field_name("declarator") or [declaration]:
            if declared == b"var" and (value := declarator.child_by_field_name("value")):
                declared = self.simple_type(value.child_by_field_name("type"))
            self.variables[self.field(declarator, "name")] = declared

    def receiver(self, node: Node | None, superclass: bytes) -> tuple[int, int]:
        """The form of a call's receiver, and the id of its type or of the method whose result it is."""
        if node is None:
            return THIS, 0
        match node.type:
            case "identifier":
                name = self.text(node)
            case "method_invocation":
                return RESULT, crc32(self.field(node, "name"))
            case "field_access":
                name = self.field(node, "field")
            case "object_creation_expression":
                name = self.simple_type(node.child_by_field_name("type"))
            case "this":
                return THIS, 0
            case "super":
                name = superclass or b"Super"
            case "string_literal":
                name = b"String"
            case _:
                return UNKNOWN, 0
        declared = self.variables.get(name, name)
        # Inherited fields, constants and type variables tell nothing of the class.
        if len(declared) < 2 or declared[:1].islower() or (name not in self.variables and name.isupper()):
            return UNKNOWN, 0
        return TYPE, crc32(declared)

    def call(self, node: Node, own_class: bytes, superclass: bytes) -> tuple[int, int, int, int, int]:
        """Position, arity, receiver form, name id and receiver id. A constructor is named after its class."""
        kind = node.type
        if kind == "method_reference":
            target, name = node.children[0], self.text(node.children[-1])
            form, receiver = self.receiver(target, superclass)
            return node.end_byte, ANY_ARITY, form, receiver if name == b"new" else crc32(name), receiver
        arguments = node.child_by_field_name("arguments") or node
        arity = arguments.named_child_count
        if kind == "method_invocation":
            form, receiver = self.receiver(node.child_by_field_name("object"), superclass)
            return arguments.start_byte, arity, form, crc32(self.field(node, "name")), receiver
        if kind == "object_creation_expression":
            created = crc32(self.simple_type(node.child_by_field_name("type")))
        else:
            created = crc32(own_class if self.field(node, "constructor") == b"this" else superclass)
        return arguments.start_byte, arity, TYPE, created, created
