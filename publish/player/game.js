// The puzzle in play: its marks, its history and its tally. The saved copy is the true one, since tabs share it.
const LONGEST_HISTORY = 1000;

/**
 * @type {{ puzzle: FlatPuzzle, marks: string[], past: { cells: [number, string][] }[], seconds: number, hints: number,
 *   trial: string, paused: boolean, clock: number | null, countedAt: number }}
 */
const game = { puzzle: null, ...freshPlay([]) };

const isOver = () => isSolved(game.puzzle, game.marks);
const isOnTrial = () => Boolean(game.trial) && !isOver();
const isUntouched = () => !game.seconds && !game.hints && !game.trial && game.marks.every((mark) => mark === "?");
const isHalfSolved = (puzzle, marks) => marks.some((mark) => mark !== "?") && !isSolved(puzzle, marks);

function load(puzzle) {
  Object.assign(game, savedPlay(puzzle), { puzzle });
}

// Whether another tab had changed the marks, or the pause.
function catchUp() {
  const before = game.marks + game.trial + game.paused;
  load(game.puzzle);
  return game.marks + game.trial + game.paused !== before;
}

// A move lists cells with their marks, and may set the tally or the trial. Making it gives the move that takes it back.
function make({ cells, tally, trial }) {
  const back = { cells: cells.map(([cell]) => [cell, game.marks[cell]]) };
  if (tally) back.tally = { seconds: game.seconds, hints: game.hints };
  if (trial !== undefined) [back.trial, game.trial] = [game.trial, trial];
  for (const [cell, mark] of cells) game.marks[cell] = mark;
  Object.assign(game, tally);
  return back;
}

function play(cells, besides) {
  const changed = cells.filter(([cell, mark]) => game.marks[cell] !== mark);
  if (!changed.length && !besides) return;
  game.past = [...game.past, make({ cells: changed, ...besides })].slice(-LONGEST_HISTORY);
  game.future = [];
}

function undo() {
  if (game.past.length) game.future.push(make(game.past.pop()));
}

function redo() {
  if (game.future.length) game.past.push(make(game.future.pop()));
}

function startAgain() {
  game.paused = false;
  play(game.marks.map((_, cell) => [cell, "?"]), { tally: { seconds: 0, hints: 0 }, trial: "" });
}

const beginTrial = () => play([], { trial: game.marks.join("") });
const keepTrial = () => play([], { trial: "" });
const dropTrial = () => play([...game.trial].map((mark, cell) => [cell, mark]), { trial: "" });

function trialCells(marks) {
  return isOnTrial() ? byAge(positionNow(), [...marks.keys()].filter((cell) => marks[cell] !== game.trial[cell] && marks[cell] !== "?")) : [];
}
