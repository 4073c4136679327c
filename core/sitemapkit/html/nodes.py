"""Small helpers over the parsed tree."""

from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from sitemapkit.basics import values


def text_of(node: LexborNode | None) -> str | None:
    """Return a node's text on one line, or None if it has none."""
    return None if node is None else values.optional(values.text, node.text())


def text_in_lines(roots: list[LexborNode]) -> str:
    """Return the text with a line for each element."""
    return "\n".join(root.text(separator="\n") for root in roots)


def ancestors(node: LexborNode) -> Iterator[LexborNode]:
    parent = node.parent
    while parent is not None and parent.is_element_node:
        yield parent
        parent = parent.parent


def find(selector: str, roots: list[LexborNode]) -> list[LexborNode]:
    return [node for root in roots for node in root.css(selector)]


def outermost(nodes: list[LexborNode]) -> list[LexborNode]:
    """Return each node once, except those that lie inside another of them."""
    unique = {node.mem_id: node for node in nodes}
    if len(unique) < 2:
        return list(unique.values())
    return [node for node in unique.values() if not any(above.mem_id in unique for above in ancestors(node))]


def remove(selector: str, roots: list[LexborNode]) -> bool:
    """Take nodes out of the tree, and tell whether there were any."""
    nodes = [node for root in roots for node in root.css(selector) if node.mem_id != root.mem_id]
    for node in nodes:
        # This only unlinks the node, so one that lies inside another is still there to be removed.
        node.decompose(recursive=False)
    return bool(nodes)
