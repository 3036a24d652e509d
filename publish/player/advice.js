// The hint on show: its three stages, and when it ends.
const [WHERE, WHY, MOVE] = [0, 1, 2];

/**
 * `basis` holds the marks from which the hint was given, and `isTried` tells whether some of those were on trial.
 * @typedef {Advice & { stage: number, basis: string[], isTried: boolean }} ShownHint
 */

/** @returns {Position} */
function positionNow(marks = game.marks) {
  return { puzzle: game.puzzle, marks, touched: game.past.flatMap(({ cells }) => cells.map(([cell]) => cell)) };
}

/**
 * A trial that begins under a hint is the way to follow its what-if. Such marks neither do the hint nor are mistakes.
 * @param {ShownHint} hint
 */
function isFollowedOnTrial(hint) {
  return isOnTrial() && !hint.isTried;
}

/**
 * Whites need not be marked. A hint that has not named its wrong cell yet asks only that the mark should go.
 * @param {ShownHint} hint
 * @param {string[]} marks
 */
function isDone(hint, marks) {
  const position = positionNow(marks);
  if (hint.mends && wrongCells(position).includes(hint.move[0])) return false;
  return (hint.mends && hint.stage === WHERE) || !toMark(position, hint, "#").length;
}

/** @param {Advice} advice */
function showHint(advice) {
  session.hint = { ...advice, stage: WHERE, basis: [...game.marks], isTried: isOnTrial() };
}

/** Ends a hint that is done. One that promised the next step gives way to that. */
function settleHint() {
  const { hint } = session;
  if (!hint || !(isOver() || isDone(hint, isFollowedOnTrial(hint) ? [...game.trial] : game.marks))) return;
  session.hint = null;
  if (!hint.next || hint.stage === WHERE) return;
  showHint(hint.next);
  settleHint();
}

/**
 * A hint goes with any mark that it may rest on.
 * @param {() => void} action
 */
function takeBack(action) {
  change(() => {
    action();
    if (session.hint?.basis.some((mark, cell) => mark !== "?" && mark !== game.marks[cell])) session.hint = null;
  });
}

/** @param {ShownHint | null} hint */
function hintPicture(hint) {
  if (!hint) return pictureOf();
  const [shaded, white, look] = [..."#.?"].map((mark) => toMark(positionNow(), hint, mark));
  return pictureOf([{ look: hint.look }, hint.scene, { shaded, white, look }][hint.stage], game.marks);
}

const hintedCells = () => cellsOf(hintPicture(session.hint), game.puzzle);

/** @param {ShownHint} hint */
function hasMoreToSay(hint) {
  if (isFollowedOnTrial(hint) && hint.stage < MOVE) return true;
  return !isDone(hint, game.marks) && (hint.mends || !wrongCells(positionNow()).length);
}

/** Each press shows one more stage. None makes the move. */
async function askForHint() {
  const { puzzle } = game;
  const steps = await stepsOf(puzzle);
  if (puzzle !== game.puzzle) return;
  change(() => {
    const { hint } = session;
    if (isOver()) return;
    session.checking = false;
    if (hint && hasMoreToSay(hint)) {
      hint.stage = Math.min(hint.stage + 1, MOVE);
    } else {
      showHint(nextHint(positionNow(), steps));
      game.hints += 1;
    }
  });
  const hasTags = session.hint?.stage === WHY && session.hint.scene.supposed?.length;
  if (hasTags && fittedSide() < TAGGED && !byId("zoom")?.hidden) setZoom(true);
  bringIntoView(hintedCells());
}

function applyHint() {
  const { hint } = session;
  if (hint?.stage === MOVE) change(() => play(moveOf(positionNow(), hint)));
  bringIntoView(hintedCells());
}

function dismissHint() {
  session.hint = null;
  draw();
}
