"""The sketch: the state of the search for one puzzle, beside the board that holds its twins and position."""

from typing import Annotated, Any, NamedTuple

from ....solver.grid import MAX_NUMBER
from ....solver.logic.kernel.board import ANY_ROUNDS, BORDER
from ....solver.logic.kernel.records import Floats, Ints, new_record
from ....solver.proofs.kernel.mind import Mind, new_mind
from .figures import Figures, Goal
from .lottery import CELLS, Lottery

FIRST_GROUP = MAX_NUMBER + 1  # below this, the name of a group of twins is a number that the setter or the motif gave
NO_IDEAS = -1  # in place of a limit on sets or on rounds
NESTED = ANY_ROUNDS + 1  # in place of the rounds of a step that no plain what-if finds
WORKING, FINISHED, ABANDONED = range(3)
NEUTRAL, LIKELY, SURE = 1, 6, 12  # leanings

# The kinds of move. From WALL_IDEA on, each is a chain.
ROUTINE, WAY_IN, PATTERN, MOTIF_IDEA, WALL_IDEA, PAIR_IDEA, APART_IDEA, CROWD_IDEA, TWO, THREE, MANY, CLIMAX, KINDS = (
    range(13)
)

(  # the columns of the log of steps
    START,  # on the trail
    FOUND,  # shaded cells before it,
    RUN,  # and by it
    SIZE,  # of the smallest proof on offer
    KIND,  # the index of the figure that counts it
    ROUNDS,  # of its what-if; 0 for a wall
    COPY,  # of the motif, whose twins its proof holds; or 0
    LIVE,  # cells; 0 while twins are still to be laid
    OFFERS,
    STALLS,  # whether the level below has no step there
    IS_UNNAMED,  # whether no named pattern is on offer there
    _COLUMNS,
) = range(12)

RUN_CELLS = 8
Cells = Annotated[Ints, CELLS + 1]  # a number for each cell, or a list of cells


class Plan(NamedTuple):
    """How one puzzle is to be set."""

    least_sets: int  # the climax takes so many,
    most_sets: int  # and no step more; or NO_IDEAS
    rounds_below: int  # the level below has what-ifs of so many rounds,
    most_rounds: int  # and this one of so many
    opening: int  # the shaded cells that it should find
    opening_routine: float  # the share of its moves that are routine; the others lay a new way in
    longest_run: int
    climax_from: float  # the share of the shading after which the climax is laid
    climax_links: int  # of the chain whose what-if is too long for the level below
    is_strict: bool  # whether to go back for a climax that would come too late
    first_technique: int  # the kernel's codes for the level
    last_technique: int
    barred: int  # a bit for each technique that must not be used,
    due: int  # and for each that must
    yielding: float  # how much more flaw a move may add, for each that was rejected
    patience: int  # so many rejections, and earlier moves are taken back
    setbacks: int  # so many of those in a row, and the sketch is given up
    weights: Annotated[Floats, KINDS]  # how often each kind of move is tried. Most tries of a chain find no place


class Setter:
    """What the setter's wish and the motif ask of each cell."""

    given: Cells
    sealed: Cells  # its number must not be copied
    leaning: Cells  # how much it is favoured for shading, from 0 for never to SURE
    copy: Annotated[Ints, BORDER + 1]  # the copy of the motif that it belongs to, counted from 1; or 0
    copies: int


class Links:
    """The twins that were laid, so that moves can be taken back."""

    count: int
    cells: Cells  # that have joined a group, in order
    groups: int  # how many names have been given out
    moves: int
    move_start: Cells  # for each kept move, where it starts in `cells`
    laid_after: Cells  # for each cell of a group, the number of the step that may rest on it


class Path:
    """A solve of the twins laid so far."""

    steps: int  # beyond routine
    used: int  # a bit for each technique
    flaw: float
    figures: Figures
    lacks: Figures
    log: Annotated[Ints, CELLS, _COLUMNS]
    long_run: Annotated[Ints, RUN_CELLS]  # of a finished puzzle: some shaded cells of its longest run
    copy_state: Cells  # for each copy of the motif: DECIDED, OPEN or AT_WORK


DECIDED, OPEN, AT_WORK = range(3)


class Position:
    """A copy of the trail at the end of the kept path."""

    decided: int
    trail: Cells
    state: Cells
    reason: Cells
    after_step: Cells  # for each decided cell, how many steps the path had taken


class CellList:
    centre: int
    count: int
    cells: Cells


class Struggle:
    """What has gone wrong since the latest move that was kept."""

    is_stale: bool  # whether the kept path must be followed afresh
    failures: int
    rejections: int  # the failures that were laid, and judged
    misses: Annotated[Ints, KINDS]  # the failures of each kind of move,
    shunned: Cells  # and of each cell that was to be shaded
    target: int  # the cell that the latest move meant to shade
    setbacks: int  # how often in a row kept moves were taken back,
    furthest: float  # and the most cells that were shaded before that
    climax_move: int  # the number of moves up to a climax that was laid whole. Those are never taken back


class Sketch:
    lottery: Lottery
    plan: Plan
    goal: Goal
    setter: Setter
    links: Links
    kept: Path  # after the latest move that was kept
    tried: Path
    is_finished: bool  # whether all the twins are laid, so that the figures can be exact
    position: Position
    front: CellList  # the undecided cells round the latest shading, where the next move is laid
    scope: CellList  # the cells whose proofs are looked for
    forced_by: Cells  # for each cell, the latest pivot of a chain whose shading alone made it white
    guesses: Cells  # in the search for an answer, the length of the trail before each
    struggle: Struggle
    mind: Mind


def new_sketch() -> Any:
    sketch = new_record(Sketch)
    sketch["mind"] = new_mind()
    return sketch
