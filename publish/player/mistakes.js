// Why a mark is wrong. A reason rests on the player's right marks alone, and names no other cell that is still to shade.
// The routine is what follows from a mark at a glance: a shaded cell's neighbours are white, and a white's twins shaded.
const TRIED_MISTAKES = 12;
const FOLLOWED_CELLS = 80; // how far the routine is followed from a wrong mark
const LONGEST_CHAIN = 4; // shaded cells; more are not told

/** @typedef {{ why: string, scene: Scene, next?: Advice }} Reason */

/**
 * The hint for a position that is not solved. A wrong mark comes first.
 * @param {Position} position
 * @param {ToldStep[]} steps
 */
function nextHint(position, steps) {
  return mistakeHint(position, steps) ?? nextStep(position, steps);
}

/**
 * About the oldest wrong mark that can be refuted from the board, or else the oldest.
 * @param {Position} position
 * @param {ToldStep[]} steps
 * @returns {Advice | null}
 */
function mistakeHint(position, steps) {
  const wrong = byAge(position, wrongCells(position));
  if (!wrong.length) return null;
  const right = { ...position, marks: position.marks.map((mark, cell) => (wrong.includes(cell) ? "?" : mark)) };
  for (const cell of wrong.slice(0, TRIED_MISTAKES)) {
    const reason = refutation(right, cell);
    if (reason) return aboutMark(right, cell, reason);
  }
  return aboutMark(right, wrong[0], tooEarly(right, wrong[0], nextStep(right, steps)));
}

/**
 * @param {Position} right
 * @param {number} cell
 * @param {Reason} reason
 * @returns {Advice}
 */
function aboutMark({ puzzle }, cell, reason) {
  const place = placeIn(puzzle, cell);
  return {
    ...reason,
    where: say("where_wrong", place),
    look: Array.from({ length: puzzle.columns }, (_, offset) => cell - place.column + 1 + offset),
    scene: { ...reason.scene, look: [cell] },
    move: [cell],
    mends: true,
  };
}

/**
 * @param {FlatPuzzle} puzzle
 * @param {number} cell
 */
function cannotBe(puzzle, cell) {
  return say(puzzle.solution[cell] === "#" ? "wrong_is_shaded" : "wrong_is_white", { cell: nameOf(puzzle, cell) });
}

/**
 * With no short reason against a mark, the player is led to the next step.
 * @param {Position} right the position without its wrong marks
 * @param {number} cell
 * @param {Advice} next
 * @returns {Reason}
 */
function tooEarly(right, cell, next) {
  const { puzzle } = right;
  const verdict = next.move.includes(cell)
    ? `${cannotBe(puzzle, cell)} ${words.wrong_next}`
    : say("wrong_early", { cell: nameOf(puzzle, cell) });
  const givesAway = next.look.some((one) => isUnfound(right, one) && next.where.includes(nameOf(puzzle, one)));
  return { why: givesAway ? verdict : `${verdict} ${next.where}`, scene: {}, next };
}

/**
 * @param {Position} right the position without its wrong marks
 * @param {number} cell
 * @returns {Reason | null}
 */
function refutation(right, cell) {
  const chain = chainFrom(right, cell);
  // With one solution, no cell is shaded unless a twin of it is white.
  const isNeedless = !isUnfound(right, cell) && !openTwins(right, cell).length;
  const reason = chain ?? (isNeedless && { why: words.wrong_needless, scene: {} });
  return reason ? { ...reason, why: `${cannotBe(right.puzzle, cell)} ${reason.why}` } : null;
}

/**
 * Follows the routine from a wrong mark until a rule breaks. `causes` maps each new mark to the one that forced it.
 * @param {Position} right
 * @param {number} start
 */
function followRoutine(right, start) {
  const { puzzle } = right;
  const marks = implied(right).with(start, isUnfound(right, start) ? "." : "#");
  const causes = new Map([[start, start]]);
  let problem = violations(puzzle, marks).at(0);
  for (const cell of causes.keys()) {
    const isShaded = marks[cell] === "#";
    for (const other of (isShaded ? neighboursOf : twinsOf)(puzzle, cell).filter((one) => marks[one] === "?")) {
      if (problem || causes.size > FOLLOWED_CELLS) break;
      marks[other] = isShaded ? "." : "#";
      causes.set(other, cell);
      problem = violations(puzzle, marks).at(0);
    }
  }
  return { marks, causes, problem };
}

/**
 * The part of the routine that leads from a wrong mark to a broken rule, if that is short.
 * @param {Position} right
 * @param {number} start
 * @returns {Reason | null}
 */
function chainFrom(right, start) {
  const { puzzle } = right;
  const { marks, causes, problem } = followRoutine(right, start);
  if (!problem) return null;
  const isCut = problem.rule === "cut-off";
  /** @param {number} cell */
  const isInWall = (cell) => marks[cell] === "#" && !cutOffCells(puzzle, marks.with(cell, "?")).length;
  const used = new Set([...causes.keys()].filter((cell) => (isCut ? isInWall(cell) : problem.cells.includes(cell))));
  for (const cell of used) used.add(causes.get(cell) ?? start);
  const links = [...causes.keys()].filter((cell) => used.has(cell) && cell !== start);
  if (links.filter((cell) => marks[cell] === "#").length > LONGEST_CHAIN) return null;
  const unmarked = isCut ? [] : problem.cells.filter((cell) => !causes.has(cell) && right.marks[cell] === "?");
  const grounds = unmarked.map((cell) => say("hint_beside", { cell: nameOf(puzzle, cell) }));
  const supposed = links.length ? [start, ...links] : [];
  return {
    why: [...grounds, ...chainText(puzzle, marks, links, problem)].join(" "),
    scene: {
      supposed: supposed.map((cell, link) => [cell, marks[cell] === "#", link]),
      white: unmarked,
      [isCut ? "cut_off" : "broken"]: problem.cells,
    },
  };
}

/**
 * The links are undecided cells, so they go by their numbers in the picture, and not by their names.
 * @param {FlatGrid} grid
 * @param {string[]} marks
 * @param {number[]} links
 * @param {Breach} problem
 */
function chainText(grid, marks, links, problem) {
  const { rule, cells } = problem;
  if (!links.length && rule !== "cut-off") return [sentence(problemClause(grid, problem))];
  const told = links.map((cell, index) =>
    say(marks[cell] === "#" ? "wrong_twin" : "wrong_beside", { link: index + 1, number: grid.numbers[cell] }),
  );
  const ending = rule === "cut-off" ? "wrong_cut_off" : rule === "twins" ? "wrong_twins" : "wrong_neighbours";
  return [words.wrong_if, ...told, say(ending, rule === "twins" ? lineOf(grid, cells) : {})];
}
