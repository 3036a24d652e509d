"""What the words of a class list mean. class_words.toml has them, in many languages."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

PARTS = ("given", "family", "name")  # the kinds of word that head a column of names


def heading_kind(cell: str) -> str | None:
    """'given' or 'family' for the heading of that part of a name, and 'name' for any other of names."""
    kinds = _kinds(re.sub(r"\(.*?\)", "", cell), (*PARTS, "pupil", "filler"))
    parts = [kind for kind in kinds if kind in PARTS]
    if None in kinds or not (parts or "pupil" in kinds) or (re.search(r"\d", cell) and parts in ([], ["name"])):
        return None
    return parts[0] if len(parts) == 1 else "name"


def is_said(cell: str, *kinds: str) -> bool:
    """Whether its words are of those kinds, but for fillers and numbers."""
    found = set(_kinds(re.sub(r"\S*\d\S*", "", cell), (*kinds, "filler")))
    return None not in found and not found.isdisjoint(kinds)


def _kinds(cell: str, kinds: tuple[str, ...]) -> list[str | None]:
    """That of each word or phrase; None for any other word."""
    words = re.findall(r"[^\W_]+", _plain(re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", cell)).lower())
    return [match.lastgroup for match in _pattern(kinds).finditer(" ".join(words))]


@cache
def _pattern(kinds: tuple[str, ...]) -> re.Pattern[str]:
    words = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    groups = (f"(?P<{kind}>{_plain('|'.join(words[kind])).replace(' ', ' ?')})" for kind in kinds)
    return re.compile(rf"\b(?:{'|'.join(groups)})\b|\w+")


def _plain(words: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", words) if not unicodedata.combining(letter))
