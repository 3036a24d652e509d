"""The patterns that are laid whole. Equal letters are twins, and '*' is proved white and is then given a twin."""

import numpy as np

from ....solver.logic.techniques import TECHNIQUES, Technique

ANYWHERE, EDGE, CORNER = range(3)
PROVED_WHITE = 0  # in place of a letter

PATTERNS = (  # the technique, where it may stand, how often it is chosen, the sets of its proof, and its rows
    (Technique.SANDWICH, ANYWHERE, 48, 0, "a*a"),
    (Technique.SANDWICH, ANYWHERE, 18, 0, "aaa"),
    (Technique.PAIR, ANYWHERE, 14, 0, "aa.a"),
    (Technique.PAIR, ANYWHERE, 12, 0, "aa..a"),
    (Technique.PAIR, ANYWHERE, 6, 0, "aa...a"),
    (Technique.CORNER_PAIR, CORNER, 1, 1, "aa/*."),
    (Technique.CORNER_PAIR, CORNER, 2, 1, ".*/aa"),
    (Technique.CORNER_TRIPLE, CORNER, 1, 1, "aa/a."),
    (Technique.CORNER_TRIPLE, CORNER, 3, 1, ".a/aa"),
    (Technique.CORNER_SQUARE, CORNER, 1, 1, "aa/bb"),
    (Technique.EDGE_PAIRS, EDGE, 7, 2, "*aa/.bb"),
    (Technique.EDGE_PAIRS, EDGE, 7, 2, "*ab/.ab"),
    (Technique.FLANKED_PAIR, ANYWHERE, 8, 2, "abba.a"),
    (Technique.FLANKED_PAIR, ANYWHERE, 6, 2, "abba..a"),
    (Technique.OFFSET_PAIR, ANYWHERE, 6, 2, "aa*/b.b"),
    (Technique.OFFSET_PAIR, ANYWHERE, 6, 2, "a.a*/b..b"),
    (Technique.OFFSET_PAIR, ANYWHERE, 3, 2, "a..a./b..*b"),
)


def _marks(picture: str) -> list[tuple[int, int, int]]:
    return [
        (down, across, PROVED_WHITE if letter == "*" else ord(letter))
        for down, row in enumerate(picture.split("/"))
        for across, letter in enumerate(row)
        if letter != "."
    ]


# The same as arrays, which the compiler takes for constants. Pattern p's marks run from STARTS[p] to STARTS[p + 1].
CODES = np.array([TECHNIQUES.index(technique) for technique, *_ in PATTERNS], np.int64)
TECHNIQUE_BITS = sum(1 << int(code) for code in set(CODES))
WEIGHTS = np.array([weight for _, _, weight, *_ in PATTERNS], np.int64)
SIZES = np.array([size for *_, size, _ in PATTERNS], np.int64)
ANCHORS = np.array([anchor for _, anchor, *_ in PATTERNS], np.int64)
STARTS = np.cumsum([0, *(len(_marks(picture)) for *_, picture in PATTERNS)], dtype=np.int64)
DOWN, ACROSS, LETTERS = np.array([mark for *_, picture in PATTERNS for mark in _marks(picture)], np.int64).T.copy()
