"""The playable page: one HTML file that holds its style, its script, the puzzles and their steps."""

import base64
import hashlib
import html
import re

from ...model.language.words import Words
from ...model.print_options import PrintOptions
from ..chapters import into_chapters
from ..job import Content, Job, Numbered
from .assets import PAGE_SCRIPTS, PAGE_STYLES, asset, script, style
from .content import page_content

_WORD_KEY = re.compile(r'(?:words\.|")(\w+)')  # a script names each word that it uses: words.key, or "key"


def contents(job: Job) -> list[Content]:
    return [Content([playable_page(job.pack.title, job.numbered(), job.options).encode()])]


def playable_page(title: str | None, puzzles: list[Numbered], options: PrintOptions) -> str:
    words = Words(options.language, options.words)
    code, look = script(PAGE_SCRIPTS), style(PAGE_STYLES)
    data = page_content(into_chapters(puzzles, words), words, set(_WORD_KEY.findall(code)))
    shown = {"title": title or words("title"), "subtitle": options.subtitle or "", "language": words.language}
    parts = {key: html.escape(value) for key, value in (words.table | shown).items()}
    parts |= {"style": look, "script": code, "style_digest": _digest(look), "script_digest": _digest(code)}
    parts["data"] = data.replace("<", "\\u003c")  # so that no title can end the script element
    # A minifier would spoil a digest in the page's own policy. No text in the page can know this nonce.
    parts["nonce"] = hashlib.sha256("".join(parts.values()).encode()).hexdigest()[:24]
    return re.sub(r"\{\{(\w+)\}\}", lambda match: parts[match[1]], re.sub(r"\n +", "\n", asset("page.html")))


def _digest(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
