"""Markdown, set as running text: headings, emphasis, lists, quotations, rules, and tables with a line for each row."""

from collections.abc import Iterator, Sequence

from markdown_it.tree import SyntaxTreeNode as Node

from ...model.print_options import Manuscript, PrintOptions
from ...solver.errors import quoted
from .flow import Flow, Span
from .manuscript import is_break, read
from .pages import Line
from .typeface import tidy

_HEADINGS = {"h1": 1.5, "h2": 1.25}  # in type sizes; the lesser ones are bold and no more
_MOST_NAMED = 4


def manuscripts(options: PrintOptions) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Each text in Markdown, after what it is called and before its key."""
    for name in ("copyright", "introduction", "back_matter", *["blurb"] * bool(options.cover)):
        yield f"the {name.replace('_', ' ')}", getattr(options, name) or "", ("print", name)
    for name, text in options.chapters.items():
        yield f"the text of the chapter {quoted(name)}", text, ("print", "chapters", name)


def notes_on_prose(options: PrintOptions) -> Iterator[str]:
    """Notes on what is left out, or may have been misread."""
    for what, text, _ in manuscripts(options):
        yield from text.notes if isinstance(text, Manuscript) else ()
        if unset := read(text)[1]:
            named = ", ".join(map(quoted, unset[:_MOST_NAMED])) + " and more" * (len(unset) > _MOST_NAMED)
            yield f"{what} has markup that a PDF does not set, so it is left out: {named}"


def printed_text(text: str) -> str:
    """All that would be printed, for checking: '&star;' is a character that the source does not hold."""
    return " ".join(map(_words, read(text)[0]))


def title_of(text: str) -> str:
    """The '# Heading' that a text starts with, if it does."""
    return "".join(_words(first) for first in read(text)[0][:1] if first.tag == "h1")


def write_markdown(flow: Flow, text: str, size: float = 0, *, without_title: bool = False) -> None:
    _write(flow, read(text)[0][without_title:], size or flow.sheet.text_size, 0, "", False)


def _write(flow: Flow, blocks: Sequence[Node], size: float, indent: float, marker: str, quoted: bool) -> None:
    """The marker of a list's item goes with its first block."""
    if marker and (not blocks or blocks[0].type not in ("paragraph", "heading", "fence")):
        flow.styled([], size, indent, marker)
        marker = ""
    for block in blocks:
        if block.type in ("bullet_list", "ordered_list"):
            _list(flow, block, size, indent, quoted)
        elif block.type == "blockquote":
            _write(flow, block.children, size, min(indent + size * 2, max(indent, flow.width / 2)), "", True)
        elif block.type == "hr":
            flow.need(size * 2)
            flow.add(Line(flow.width * 0.4, flow.y + size * 0.7, flow.width * 0.2, ink=flow.ink))
            flow.y += size * 1.8
        elif marker or _words(block):
            if block.type == "heading":
                flow.need(size * 6, size * 0.6)
            spans = [Span(text, flow.face.style(*style)) for text, *style in _spans(block, False, quoted)]
            flow.styled(spans, size * _HEADINGS.get(block.tag, 1), indent, marker)
        marker = ""


def _list(flow: Flow, block: Node, size: float, indent: float, quoted: bool) -> None:
    first = int(block.attrs.get("start", 1))
    markers = [f"{first + n}." if block.type == "ordered_list" else "•" for n in range(len(block.children))]
    step = flow.face.bold.width(markers[-1], size) + size
    for item, marker in zip(block.children, markers, strict=True):
        _write(flow, item.children, size, min(indent + step, max(step, flow.width / 2)), marker, quoted)
        flow.y -= flow.sheet.text_size * 0.35
    flow.y += flow.sheet.text_size * 0.35


def _words(block: Node) -> str:
    return tidy("".join(text for text, *_ in _spans(block, False, False)))


def _spans(node: Node, bold: bool, italic: bool) -> Iterator[tuple[str, bool, bool]]:
    """Paper has no links, so an address follows its text."""
    if node.type in ("text", "text_special", "code_inline", "fence"):
        yield node.content.rstrip("\n"), bold, italic
    elif is_break(node) or (node.type in ("tr", "tbody") and node.previous_sibling):
        yield "\n", bold, italic
    elif node.type == "softbreak" or (node.type in ("th", "td") and node.previous_sibling):
        yield " " if node.type == "softbreak" else " · ", bold, italic
    for child in () if node.type in ("image", "s") else node.children:
        yield from _spans(child, bold or node.type in ("strong", "heading", "th"), italic != (node.type == "em"))
    if node.type == "link" and node.markup != "autolink":
        yield f" ({node.attrs['href']})", bold, italic
