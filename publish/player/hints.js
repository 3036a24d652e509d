// Choosing a hint. Each one mends a mark or shades a cell, so it also moves on a player who marks no whites.

/**
 * @typedef {object} Position
 * @property {FlatPuzzle} puzzle
 * @property {string[]} marks
 * @property {number[]} touched the cells that the player's moves changed, oldest first
 */

/**
 * What the picture of a reason shows, as in solver/logic/scene.py.
 * @typedef {object} Scene
 * @property {number[]} [look]
 * @property {number[][]} [rests]
 * @property {number[]} [shaded]
 * @property {number[]} [white]
 * @property {[cell: number, isShaded: boolean, link: number][]} [supposed]
 * @property {number[]} [cut_off]
 * @property {number[]} [broken]
 */

/**
 * @typedef {object} Telling
 * @property {string} where the words of a hint's first stage
 * @property {number[]} look the cells of that stage
 * @property {string} why the words of the second stage
 * @property {Scene} scene its picture
 * @property {string} [idea] the idea's name
 * @property {string} [lesson] the key of its lesson
 */

/**
 * A step of the stored solve. It `decides` some cells itself, before the twins and neighbours that follow.
 * @typedef {Telling & { decides: number[], isProof: boolean }} ToldStep
 */

/**
 * A hint. Its `move` lists cells, among them the `twins` of those that it makes white. One that `mends` is about a
 * wrong mark. If that has a `next`, its move only clears the mark, and that hint follows.
 * @typedef {Telling & { move: number[], twins?: number[], mends?: boolean, next?: Advice }} Advice
 */

/** @param {Position} position */
function wrongCells({ puzzle, marks }) {
  return [...marks.keys()].filter((cell) => marks[cell] !== "?" && marks[cell] !== puzzle.solution[cell]);
}

/**
 * Whether the solution shades a cell that the player has not shaded.
 * @param {Position} position
 * @param {number} cell
 */
function isUnfound({ puzzle, marks }, cell) {
  return puzzle.solution[cell] === "#" && marks[cell] !== "#";
}

/**
 * @param {Position} position
 * @param {number} cell
 */
function openTwins({ puzzle, marks }, cell) {
  return twinsOf(puzzle, cell).filter((twin) => marks[twin] !== "#");
}

/**
 * The marks, with every cell beside a shaded one white.
 * @param {Position} position
 */
function implied({ puzzle, marks }) {
  /** @param {number} cell */
  const isBesideShading = (cell) => neighboursOf(puzzle, cell).some((other) => marks[other] === "#");
  return marks.map((mark, cell) => (mark === "?" && isBesideShading(cell) ? "." : mark));
}

/**
 * Oldest first, by the last move that touched each.
 * @param {Position} position
 * @param {number[]} cells
 */
function byAge({ touched }, cells) {
  const ages = new Map(touched.map((cell, age) => [cell, age]));
  return cells.sort((one, other) => (ages.get(one) ?? -1) - (ages.get(other) ?? -1));
}

/**
 * The new shading that a cell's true state comes to: itself, or the twins of a white.
 * @param {Position} position
 * @param {number} cell
 */
function shadingFrom(position, cell) {
  return isUnfound(position, cell) ? [cell] : position.marks[cell] === "#" ? [] : openTwins(position, cell);
}

/**
 * For a position that has no wrong mark, and is not solved.
 *
 * All the shading before the first step that adds to it is on the board, and a white cell with no twin left proves
 * nothing. So that step can be followed from the player's own marks.
 * @param {Position} position
 * @param {ToldStep[]} steps
 * @returns {Advice}
 */
function nextStep(position, steps) {
  const known = implied(position);
  const kept = [...known.keys()].filter((cell) => known[cell] === "." && openTwins(position, cell).length);
  if (kept.length) return twinHint(position, byAge(position, kept)[kept.length - 1]);
  const step = steps.find(({ decides }) => decides.some((cell) => shadingFrom(position, cell).length));
  if (!step) throw new TypeError("the puzzle's `steps` do not lead to its `solution`");
  const open = step.decides.filter((cell) => known[cell] === "?");
  return (step.isProof && wallHint(position, known)) || withMove(position, step, open);
}

/**
 * @param {Position} position
 * @param {Telling} telling
 * @param {number[]} cells
 * @returns {Advice}
 */
function withMove(position, telling, cells) {
  const twins = inOrder(cells.flatMap((cell) => shadingFrom(position, cell))).filter((cell) => !cells.includes(cell));
  return { ...telling, move: [...cells, ...twins], twins };
}

/**
 * @param {Position} position
 * @param {number} cell a white one, with twins to shade
 * @returns {Advice}
 */
function twinHint(position, cell) {
  const { puzzle, marks } = position;
  const twins = openTwins(position, cell);
  const names = { number: puzzle.numbers[cell], cell: nameOf(puzzle, cell), twins: listOf(puzzle, twins) };
  const isUnmarked = marks[cell] === "?";
  return {
    where: say("where_kept", names),
    look: [cell],
    why: `${isUnmarked ? say("hint_beside", names) : ""} ${say("hint_twin", names)}`.trim(),
    lesson: isUnmarked ? "neighbour" : "twin",
    scene: { rests: [[cell]], white: [cell], shaded: twins },
    move: inOrder(twins),
  };
}

/**
 * A player who is ahead of the stored solve may have built a wall that settles at a glance what took a proof.
 * @param {Position} position
 * @param {string[]} known
 */
function wallHint(position, known) {
  const { puzzle, marks } = position;
  for (const cell of marks.keys()) {
    const isNearShading = neighboursOf(puzzle, cell).some((other) => known[other] === ".");
    if (known[cell] !== "?" || !isNearShading || !openTwins(position, cell).length) continue;
    const [broken] = cutOffCells(puzzle, marks.with(cell, "#"));
    if (!broken) continue;
    const names = { cell: nameOf(puzzle, cell), cells: listOf(puzzle, broken.cells) };
    const told = { where: say("where_gap", names), why: say("hint_gap", names), idea: words.name_wall, lesson: "wall" };
    return withMove(position, { ...told, look: [cell], scene: { white: [cell], cut_off: broken.cells } }, [cell]);
  }
  return null;
}

/**
 * The cells that a hint's move has still to give this mark.
 * @param {Position} position
 * @param {Advice} advice
 * @param {string} mark
 */
function toMark({ puzzle, marks }, { move, next }, mark) {
  return move.filter((cell) => marks[cell] !== mark && (next ? "?" : puzzle.solution[cell]) === mark);
}

/**
 * What is left of a hint's move: each cell with its new mark.
 * @param {Position} position
 * @param {Advice} advice
 * @returns {[cell: number, mark: string][]}
 */
function moveOf(position, advice) {
  return [..."#.?"].flatMap((mark) =>
    toMark(position, advice, mark).map((cell) => /** @type {[number, string]} */ ([cell, mark])),
  );
}

/**
 * The words of a hint's last stage. Each cell is named once.
 * @param {Position} position
 * @param {Advice} advice
 */
function moveText(position, advice) {
  const [shaded, white, cleared] = [..."#.?"].map((mark) => toMark(position, advice, mark));
  const twins = shaded.filter((cell) => advice.twins?.includes(cell));
  const decided = shaded.filter((cell) => !twins.includes(cell));
  /** @type {(key: string, cells: number[]) => string[]} */
  const order = (key, cells) => (cells.length ? [say(key, { cells: listOf(position.puzzle, cells, Infinity) })] : []);
  return [
    ...order("move_clear", cleared),
    ...order("move_shade", decided),
    ...order("move_white", white),
    ...order(white.length ? "move_twins" : "move_shade", twins),
  ].join(" ");
}
