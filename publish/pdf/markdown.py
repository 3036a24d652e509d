"""Markdown, set as running text: headings, emphasis, lists, quotations and rules. HTML stays text."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from ...solver import InputError
from .flow import Flow, Span
from .lines import tidy
from .pages import Line
from .typeface import Typeface

_HEADINGS = {"h1": 1.5, "h2": 1.25}  # in type sizes; the lesser ones are bold and no more
_DEEPEST = 18  # the parser drops what is nested deeper than 20


@cache
def _parser() -> MarkdownIt:
    """Plain prose must come through: an indented paragraph is no code, and '[1]: note' no hidden link."""
    parser = MarkdownIt("commonmark", {"html": False}).disable(["code", "reference"])
    parser.normalizeLink = parser.normalizeLinkText = lambda url: url  # pyright: ignore[reportAttributeAccessIssue]
    return parser


@lru_cache(maxsize=64)
def _blocks(text: str) -> list[Node]:
    return Node(_parser().parse(text)).children


def printed_text(text: str) -> str:
    """All that would be printed, for checking: '&star;' is a character that the source does not hold."""
    if any(token.level > _DEEPEST for token in _parser().parse(text)):
        raise InputError("its lists or quotations are nested too deeply")
    leaves = (node for block in _blocks(text) for node in block.walk() if node.type in ("inline", "fence"))
    return " ".join(text for leaf in leaves for text, *_ in _spans(leaf))


def split_title(text: str) -> tuple[str | None, str]:
    """The '# Heading' that a text starts with, if it does, and the rest."""
    first = next(iter(_blocks(text)), None)
    if first is None or first.type != "heading" or first.tag != "h1" or not first.map:
        return None, text
    title = tidy("".join(text for text, *_ in _spans(first)))
    return title or None, "\n".join(text.replace("\r\n", "\n").replace("\r", "\n").split("\n")[first.map[1] :])


def write_markdown(flow: Flow, text: str, size: float = 0) -> None:
    _write(flow, _blocks(text), size or flow.sheet.text_size, 0, "", False)


def _write(flow: Flow, blocks: Sequence[Node], size: float, indent: float, marker: str, quoted: bool) -> None:
    """The marker of a list's item goes with its first block."""
    if marker and (not blocks or blocks[0].type not in ("paragraph", "heading", "fence")):
        flow.styled([], size, indent, marker)
    for block in blocks:
        if block.type == "heading":
            flow.need(size * 6, size * 0.6)
            flow.styled(_styled(flow.face, block, True, False), size * _HEADINGS.get(block.tag, 1), indent, marker)
        elif block.type in ("bullet_list", "ordered_list"):
            _list(flow, block, size, indent, quoted)
        elif block.type == "blockquote":
            _write(flow, block.children, size, min(indent + size * 2, max(indent, flow.width / 2)), "", True)
        elif block.type == "hr":
            flow.need(size * 2)
            flow.add(Line(flow.width * 0.4, flow.y + size * 0.7, flow.width * 0.2, ink=flow.ink))
            flow.y += size * 1.8
        else:
            flow.styled(_styled(flow.face, block, False, quoted), size, indent, marker)
        marker = ""


def _list(flow: Flow, block: Node, size: float, indent: float, quoted: bool) -> None:
    first = int(block.attrs.get("start", 1))
    markers = [f"{first + n}." if block.type == "ordered_list" else "•" for n in range(len(block.children))]
    step = flow.face.bold.width(markers[-1], size) + size
    for item, marker in zip(block.children, markers, strict=True):
        _write(flow, item.children, size, min(indent + step, max(step, flow.width / 2)), marker, quoted)
        flow.y -= flow.sheet.text_size * 0.35
    flow.y += flow.sheet.text_size * 0.35


def _styled(face: Typeface, block: Node, bold: bool, italic: bool) -> list[Span]:
    return [Span(text, face.style(*style)) for text, *style in _spans(block, bold, italic)]


def _spans(node: Node, bold: bool = False, italic: bool = False) -> Iterator[tuple[str, bool, bool]]:
    """Paper has no links, so an address follows its text."""
    if node.type in ("text", "text_special", "code_inline", "fence"):
        yield (node.content.rstrip("\n") if node.type == "fence" else node.content, bold, italic)
    elif node.type in ("softbreak", "hardbreak"):
        yield (" " if node.type == "softbreak" else "\n", bold, italic)
    for child in node.children:
        yield from _spans(child, bold or node.type == "strong", italic != (node.type == "em"))
    if node.type in ("link", "image") and node.markup != "autolink":
        yield (f" ({node.attrs.get('href') or node.attrs.get('src', '')})", bold, italic)
