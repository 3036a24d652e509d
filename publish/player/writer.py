"""The playable page, which is one HTML file; and its rules and hints as an ES module, for an app."""

import base64
import hashlib
import html
import json
import re
from functools import lru_cache

from ...model.language.words import Words, browser_tag
from ...model.print_options import PrintOptions
from ..chapters import into_chapters
from ..job import Content, Job, Numbered
from .assets import MODULE_SCRIPTS, PAGE_SCRIPTS, PAGE_STYLES, asset, packed, script, style
from .content import page_content

_COMMENT = re.compile(r"/\*\*.*?\*/|(?<!\S)//[^\n]*", re.DOTALL)  # the minifier would keep these in a script


def contents(job: Job) -> list[Content]:
    return [Content([playable_page(job.pack.title, job.numbered(), job.options).encode()])]


def module(job: Job) -> list[Content]:
    """With its declarations for TypeScript."""
    code = script(MODULE_SCRIPTS)
    table = json.dumps(_named_in(code, Words(job.options.language, job.options.words)), indent=2, ensure_ascii=False)
    code += f"\n/** @type {{Record<string, string>}} */\nconst words = {table};\n"
    return [Content([text.encode()]) for text in (code, asset("module.d.ts"))]


def playable_page(title: str | None, puzzles: list[Numbered], options: PrintOptions) -> str:
    words, markup, shared = _shared(options.language, tuple(options.words.items()))
    data = page_content(into_chapters(puzzles, words), words)
    parts = shared | {"title": html.escape(title or words("title")), "subtitle": html.escape(options.subtitle or "")}
    parts["data"] = data.replace("<", "\\u003c")  # so that no title can end the script element
    # A minifier would spoil a digest in the page's own policy. No text in the page can know this nonce.
    parts["nonce"] = hashlib.sha256("".join(parts.values()).encode()).hexdigest()[:24]
    return re.sub(r"\{\{(\w+)\}\}", lambda match: parts[match[1]], markup)


@lru_cache(16)
def _shared(language: str | None, overrides: tuple[tuple[str, str], ...]) -> tuple[Words, str, dict[str, str]]:
    """What all pages in these words have in common: the words, the markup, and most of the parts that fill it."""
    words, code = Words(language, dict(overrides)), _COMMENT.sub("", script(PAGE_SCRIPTS))
    own = {"script": '"use strict";' + _small("script", code), "style": _small("style", style(PAGE_STYLES))}
    own["colours"] = style(["colours", "unstarted"])  # as they are written, for a publisher to edit
    parts = {key: html.escape(value) for key, value in words.table.items()} | own | {"language": words.language}
    parts |= {f"{key}_digest": base64.b64encode(hashlib.sha256(own[key].encode()).digest()).decode() for key in own}
    parts["outfit"] = packed({"style": own["style"], "words": _named_in(code, words)})
    return words, re.sub(r"\n +", "\n", asset("page.html")), parts


def _small(tag: str, code: str) -> str:
    from minify_html import minify  # it takes 13 MB

    return minify(f"<{tag}>{code}", minify_css=True, minify_js=True).removeprefix(f"<{tag}>").removesuffix(f"</{tag}>")


def _named_in(code: str, words: Words) -> dict[str, str]:
    """A script names each word that it uses, as words.key or as "key"."""
    used = set(re.findall(r'(?:words\.|")(\w+)', code))
    return {key: text for key, text in words.table.items() if key in used} | {"locale": browser_tag(words("locale"))}
