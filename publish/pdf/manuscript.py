"""Reading an author's Markdown. Nothing private comes through, and no markup is left to be printed as typed."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from ...solver import InputError

_DEEPEST = 18  # the parser drops what is nested deeper than 20

_FRONT_MATTER = re.compile(r"(?s)\A\s*(---|\+\+\+) *\n(?=(#[^\n]*\n)*[\w-]+ *[:=]).*?\n(\1|\.\.\.) *(\n|\Z)")
# The comments of HTML, whose '--' a word processor turns into a dash; of Obsidian, CriticMarkup, Jekyll and Markdown.
_COMMENT = re.compile(
    r"(?sm)<!--.*?-->|<!(--|[–—]).*?(--|[–—])>|%%.*?%%|\{>>.*?<<\}|\{% *comment *%\}.*?\{% *endcomment *%\}"
    r"|^ *\[[^\[\]\n]*\]: *(#|<>)( [^\n]*)?$|(?P<endless>(<!(--|[–—])|\{>>|\{% *comment *%\}).*)"
)
# What other programs add to Markdown, and the parser would take for prose. Only a group named `kept` is printed.
_FOREIGN = [
    re.compile(pattern)
    for pattern in (
        r"(?is)<!--.*|<(script|style)\b.*?(</\1>|\Z)|\$\$.*?\$\$",
        r"(?m)^[ \t]*((\\[a-zA-Z]+\*?([\[{][^\]}\n]*[\]}])* *)+|:::.*|\[+_?TOC_?\]+ *)$",
        r"\{(%|\{[<%]|[#.:][ a-zA-Z]|-\})[^{}\n]*\}{0,2}|!\[\[[^\[\]\n]*\]\]|\[![A-Za-z]+\]",
        r"(?m)^(?P<kept>[ \t]*[-*+] )\[[ xX]\]",
        r"\\[a-zA-Z]+\{(?P<kept>[^{}\n]*)\}",
        r"\[\[([^\[\]\n|]*\|)?(?P<kept>[^\[\]\n]+)\]\]",
        r"(?<![\w=])==(?P<kept>\w[^=\n]*)==",
        r"(?<![\w$])\$(?P<kept>[a-zA-Z][^$\n]*|[^$\n\\]*\\[a-z][^$\n]*)\$",
    )
]

_PARSER = MarkdownIt("commonmark", {"inline_definitions": True}).enable(["table", "strikethrough"])
_PARSER.disable(["code", "html_block"])  # an indented paragraph is no code, and the prose between two tags stays
_PARSER.normalizeLink = _PARSER.normalizeLinkText = lambda url: url  # pyright: ignore[reportAttributeAccessIssue]


def without_comments(text: str) -> str:
    """A comment that has lines to itself takes them along. One that never ends is kept for `read` to report."""
    marked = _COMMENT.sub(lambda found: "\0" if found["endless"] is None else "<!--", re.sub(r"\r\n?", "\n", text))
    return _FRONT_MATTER.sub("", re.sub(r"(?m)^[ \t]*\0[\0 \t]*\n|\0|\ufeff", "", marked))


@lru_cache(maxsize=64)
def read(text: str) -> tuple[list[Node], list[str]]:
    """Its blocks, and the markup in it that is not set."""
    text, unset = re.sub(r"\[\^(\w+)\]:?", r"\\[\1\\]", without_comments(text)), []  # a footnote stays where it is
    for pattern in _FOREIGN:
        unset += [found[0].strip() for found in pattern.finditer(text)]
        text = pattern.sub(lambda found: found.groupdict().get("kept", ""), text)
    tokens = _PARSER.parse(text)
    if any(token.level > _DEEPEST for token in tokens):
        raise InputError("its lists or quotations are nested too deeply")
    root = Node(tokens)
    addresses = {node.attrs.get("href") or node.attrs.get("src") for node in root.walk(include_self=False)}
    for node in root.walk(include_self=False):
        if node.type == "html_inline" and not is_break(node):
            unset.append(node.content)
        elif node.type == "image" or (node.type == "definition" and node.meta["url"] not in addresses):
            unset.append(f"![]({node.attrs['src']})" if node.type == "image" else f"[{node.meta['label']}]:")
        elif node.type == "s":
            unset.append("~~")
    return [block for block in root.children if block.type != "definition"], list(dict.fromkeys(unset))


def is_break(node: Node) -> bool:
    return node.type == "hardbreak" or (node.type == "html_inline" and bool(re.match(r"(?i)<br\b", node.content)))
