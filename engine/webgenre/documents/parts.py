"""The elements of a document in the making."""

from typing import Literal, final

from webgenre.model.tree import Node, size_of

Kind = Literal["module", "field", "structure"]


@final
class Part(Node):
    __slots__ = ("block", "kind", "owner")

    def __init__(
        self,
        tag: str,
        kind: Kind,
        attributes: dict[str, str],
        children: "list[Part | str]",
        *,
        block: bool = True,
        owner: str | None = None,
    ) -> None:
        super().__init__(tag, attributes, children, sum(map(size_of, children)))
        self.kind = kind
        self.owner = owner
        """The element that a field is part of."""
        self.block = block
        """False for what stands within a line, and for a `p` that is a mere line."""

    def lays_out(self, *tags: str) -> bool:
        return self.kind == "structure" and self.tag in tags

    def holding(self, children: "list[Part | str]") -> "Part":
        return Part(self.tag, self.kind, self.attributes, children, block=self.block, owner=self.owner)


Content = list[Part | str]


def text_of(content: Content) -> str:
    return "".join([child if isinstance(child, str) else child.text() for child in content])
