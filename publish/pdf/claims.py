"""What a book says of itself: which volume it is, and what it would claim that is not so."""

import re
from collections.abc import Iterator

from ...model.language.words import Words
from ...model.pack import Pack
from ...model.print_options import PrintOptions

_STAND_IN = "your name"  # of the sample recipe
_TOKEN = re.compile(
    r"\d+ ?[x×] ?\d+|[#№]\s*\d+|\d+[-–]\d+|(\d{1,3}(?:[,.'’ ]\d{3})+|\d{1,9})(\+?)(?![\w-])|[\w-]+|[^\w\s.]"
)
_MOST_BETWEEN = 4  # words, from a number to its noun
_YEARS = range(2001, 2100)
_ROMAN = {numeral: n for n, numeral in enumerate(("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"), 1)}


def volume_of(titles: str, words: Words, pack: Pack | None) -> int:
    """The number in a title. With none, the puzzles that the pack excluded count as earlier volumes of its length."""
    nouns = "|".join(map(re.escape, f"{words('volume_nouns')} {Words()('volume_nouns')}".split()))
    for number in re.findall(rf"(?m)(?:\b(?:{nouns})\b\.?|#|hitori(?= \w+$))\s*([1-9]\d?|[ivx]+)\b", titles.lower()):
        return int(number) if number.isdecimal() else _ROMAN.get(number, 1)
    match pack:
        case Pack(request={"excluded": {"count": int(count)}}) if count > 0:
            return 1 + max(round(count / len(pack)), 1)
    return 1


def false_claims(title: str, count: int | None, options: PrintOptions, words: Words) -> list[str]:
    """`count` is that of the puzzles, or None if this document has only a share of them."""
    notes = [
        f'the {name} still says "Your Name"; set `{name}`'
        for name in ("author", "copyright")
        if _STAND_IN in " ".join((getattr(options, name) or "").lower().split())
    ]
    for name, text in (("title", title), ("subtitle", options.subtitle or "")):
        claims = list(_counts(text, words))
        if count and claims and not _holds(claims, count):
            claimed = f"{max(claims)[0]:,}"
            notes.append(f"the {name} promises {claimed} puzzles, but the PDF has {count:,}")
    return notes


def _holds(claims: list[tuple[int, bool]], count: int) -> bool:
    """One number is the whole, or together they make it: '50 easy and 50 hard puzzles'."""
    exact = any(claimed == count or (or_more and claimed < count) for claimed, or_more in claims)
    return exact or sum(claimed for claimed, _ in claims) == count


def _counts(text: str, words: Words) -> Iterator[tuple[int, bool]]:
    """Each number that counts puzzles, and whether it allows more. A volume, a year, an age or a size is none."""
    nouns, labels, floors = (
        f"{words(key)} {Words()(key)}".split() for key in ("counted_nouns", "numbered_nouns", "at_least")
    )
    tokens = list(_TOKEN.finditer(" ".join(text.lower().split())))
    plain = ["", *(token[0] for token in tokens)]
    for index, token in enumerate(tokens):
        if not token[1] or plain[index] in labels or (token[1].isdecimal() and int(token[1]) in _YEARS):
            continue
        for word in plain[index + 2 : index + 3 + _MOST_BETWEEN]:
            if word in nouns or word.rpartition("-")[2] in nouns:
                yield int(re.sub(r"\D", "", token[1])[:12]), bool(token[2]) or plain[index] in floors
                break
            if word in labels or word in ":;()|–—-":
                break
