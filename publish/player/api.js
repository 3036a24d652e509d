// The rules, hints and reasons of hitori-forge's playable page, for an app. It needs no DOM, and keeps no state.
// Its first part takes and gives the forms that a pack stores. The rest is the page's own code.

/** @typedef {readonly number[]} Cell A row and a column, from 0. */

/** @typedef {readonly string[]} Marks One string a row: "#" is shaded, "." white and "?" undecided. */

/**
 * A step of a puzzle's solve, as a pack stores it.
 * @typedef {object} Step
 * @property {string} technique
 * @property {readonly Cell[]} shaded
 * @property {readonly Cell[]} white
 * @property {readonly Cell[]} because
 * @property {string} [text]
 * @property {readonly Step[]} [then]
 * @property {{ cell: Cell, state: string }} [assume]
 * @property {readonly (readonly Cell[])[]} [sets]
 */

/**
 * A puzzle, as a pack stores it. `hint` and `mistake` need its `steps`.
 * @typedef {object} Puzzle
 * @property {readonly (readonly (number | null)[])[]} grid
 * @property {Marks} solution
 * @property {readonly Step[]} [steps]
 */

/** @typedef {{ rule: "twins" | "neighbours" | "cut-off", cells: Cell[], text: string }} Violation */

/** @typedef {{ text: string, cells: Cell[] }} Stage Words to show, and the cells to light with them. */

/**
 * @typedef {object} Hint
 * @property {Stage} where
 * @property {Stage} why
 * @property {Stage & { marks: string[] }} move Its `marks` are the position after it.
 * @property {boolean} isMistake Whether it is about a wrong mark.
 * @property {Step | null} step The stored step that it tells, if it tells one.
 */

/**
 * @typedef {object} Mistake
 * @property {Cell} cell The wrong mark.
 * @property {string} text
 * @property {Cell[]} chain The cells that the text numbers (1), (2) and so on.
 */

/**
 * The broken rules that no further mark can mend, and whether all the shading is right and complete.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @returns {{ violations: Violation[], solved: boolean }}
 */
export function check(puzzle, marks) {
  const { puzzle: flat, marks: cells } = positionOf(puzzle, marks, []);
  const told = violations(flat, cells).map((breach) => ({
    rule: breach.rule,
    ...stageOf(flat, sentence(problemClause(flat, breach)), breach.cells),
  }));
  return { violations: told, solved: isSolved(flat, cells) };
}

/**
 * The next hint, in three stages, or null if the puzzle is solved. A wrong mark comes first.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {readonly Cell[]} [history] The cells that the player has changed, oldest first.
 * @returns {Hint | null}
 */
export function hint(puzzle, marks, history = []) {
  const position = positionOf(puzzle, marks, history);
  const flat = position.puzzle;
  const steps = toldSteps(flat, puzzle);
  if (isSolved(flat, position.marks)) return null;
  const advice = nextHint(position, steps);
  const move = new Map(moveOf(position, advice));
  const after = position.marks.map((mark, cell) => move.get(cell) ?? mark).join("");
  const rows = marks.map((_, row) => after.slice(row * flat.columns, (row + 1) * flat.columns));
  const order = moveText(position, advice);
  const why = [advice.idea && `${advice.idea}.`, advice.why || order].filter(Boolean).join(" ");
  const { supposed = [], rests = [], look = [], white = [], shaded = [] } = advice.scene;
  const shown = new Set([...supposed.map(([cell]) => cell), ...look, ...rests.flat(), ...white, ...shaded]);
  return {
    where: stageOf(flat, advice.where, advice.look),
    why: stageOf(flat, why, [...shown]),
    move: { ...stageOf(flat, order, [...move.keys()]), marks: rows },
    isMistake: Boolean(advice.mends),
    step: puzzle.steps?.[steps.findIndex(({ scene }) => scene === advice.scene)] ?? null,
  };
}

/**
 * One wrong mark and its reason, or null if no mark is wrong.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {readonly Cell[]} [history] The cells that the player has changed, oldest first.
 * @returns {Mistake | null}
 */
export function mistake(puzzle, marks, history = []) {
  const position = positionOf(puzzle, marks, history);
  const flat = position.puzzle;
  const advice = mistakeHint(position, toldSteps(flat, puzzle));
  if (!advice) return null;
  const chain = (advice.scene.supposed ?? []).slice(1).map(([cell]) => cellAt(flat, cell));
  return { cell: cellAt(flat, advice.move[0]), text: advice.why, chain };
}

/**
 * @param {FlatGrid} grid
 * @param {number} index
 */
function cellAt({ columns }, index) {
  return [Math.floor(index / columns), index % columns];
}

/**
 * @param {FlatGrid} grid
 * @param {readonly Cell[]} cells
 */
function indicesOf({ columns }, cells) {
  return cells.map(([row, column]) => row * columns + column);
}

/**
 * @param {FlatGrid} grid
 * @param {string} text
 * @param {number[]} cells
 */
function stageOf(grid, text, cells) {
  return { text, cells: cells.map((cell) => cellAt(grid, cell)) };
}

/**
 * @param {Puzzle} stored
 * @param {Marks} marks
 * @param {readonly Cell[]} history
 * @returns {Position}
 */
function positionOf(stored, marks, history) {
  if (!stored?.grid || !stored.solution) throw new TypeError("give one of a pack's `puzzles`, with its `solution`");
  const [rows, columns] = [stored.grid.length, stored.grid[0].length];
  const isRow = new RegExp(`^[#.?]{${columns}}$`);
  if (
    !Array.isArray(marks) ||
    marks.length !== rows ||
    marks.some((row) => typeof row !== "string" || !isRow.test(row))
  ) {
    throw new TypeError(`\`marks\` must be ${rows} strings of ${columns} marks: "#" shaded, "." white, "?" undecided`);
  }
  const puzzle = { columns, numbers: stored.grid.flat(), solution: stored.solution.join("") };
  return { puzzle, marks: [...marks.join("")], touched: indicesOf(puzzle, history) };
}

/**
 * @param {FlatGrid} grid
 * @param {Puzzle} stored
 * @returns {ToldStep[]}
 */
function toldSteps(grid, { steps }) {
  if (!steps) throw new TypeError("this puzzle has no `steps`; export its pack with --with-steps");
  /** @param {Step} step */
  const settled = ({ shaded, white }) => indicesOf(grid, [...shaded, ...white]);
  return steps.map((step) => {
    const routine = (step.then ?? []).flatMap(settled);
    const decides = settled(step).filter((cell) => !routine.includes(cell));
    const clue = indicesOf(grid, step.sets?.flat() ?? (step.assume ? [step.assume.cell] : step.because));
    const look = clue.length ? clue : decides;
    const where = whereToLook(grid, step, look, decides);
    return {
      where,
      look,
      why: step.text ?? "",
      scene: { look: [...look, ...decides] },
      decides,
      isProof: !!step.assume,
    };
  });
}

/**
 * A pack does not store these words. They are those of `Teller.look`, and a test holds the two together.
 * @param {FlatGrid} grid
 * @param {Step} step
 * @param {number[]} look
 * @param {number[]} decides
 */
function whereToLook(grid, { technique, sets, assume, because }, look, decides) {
  const first = { cells: nameOf(grid, look[0]) };
  if (sets) return say("look_at", { cells: allOf(sets.map((set) => say("set", lineOf(grid, indicesOf(grid, set))))) });
  if (assume) return say("look_what_if", first);
  if (["sandwich", "pair", "flanked-pair", "twin"].includes(technique)) {
    const place = placeIn(grid, look[0]);
    const isInRow = place.row === placeIn(grid, look[1] ?? decides[0]).row;
    return say(isInRow ? "look_row" : "look_column", { ...place, number: grid.numbers[look[0]] });
  }
  if (["neighbour", "last-exit"].includes(technique) || !because.length) return say("look_around", first);
  return technique === "wall"
    ? say("look_wall", first)
    : say("look_at", { cells: listOf(grid, inOrder(look), Infinity) });
}
