// What the player can do, and the one place that redraws the page afterwards.
const GRACE = 700; // milliseconds for which a cell may be shaded on its way to white, without blame
const NEXT_MARK = { "?": "#", "#": ".", ".": "?" };
const PENS = ["cycle", "#", "."];
const AT_REST = { hint: null, checking: false, notice: null, passing: null, shared: null };

/** @type {{ hint: ShownHint | null, checking: boolean }} */
const session = { ...AT_REST };

const currentPen = () => PENS.find((pen) => pen === recall("pen")) ?? PENS[0];

// `pending` lists the marks of a drag that is still under way.
function draw(pending = []) {
  const [{ puzzle }, marks, solved] = [game, [...game.marks], isOver()];
  for (const [cell, mark] of pending) marks[cell] = mark;
  settleHint();
  if (solved) session.checking = false;
  const { hint, checking, passing } = session;
  const problems = checking || isShown("errors") ? violations(puzzle, passing ? marks.with(passing.cell, "?") : marks) : [];
  const [pairs, picture] = [repeats(puzzle, marks), hintPicture(hint)];
  const broken = hint?.stage === WHY && !isFollowedOnTrial(hint) ? [] : problems.flatMap(({ cells }) => cells);
  board.draw({ marks, picture, broken, repeated: checking ? pairs.flat() : [], trial: trialCells(marks), solved });
  drawPicker();
  drawTimer();
  drawTools();
  drawPanel({ ...session, problems, pairs, picture });
}

function drawTools() {
  const [{ hint, checking }, { paused }, over] = [session, game, isOver()];
  const disabled = { undo: !game.past.length, redo: !game.future.length, restart: isUntouched(), hint: over, check: over, trial: over, pause: over };
  for (const [id, isDisabled] of Object.entries(disabled)) byId(id).disabled = isDisabled;
  byId("veil").hidden = !paused;
  byId("trial").setAttribute("aria-pressed", isOnTrial());
  setText("hint", [words.hint_why, words.hint_move][hint?.stage] ?? words.hint);
  byId("check").setAttribute("aria-pressed", checking);
  byId("tools").inert = paused;
  main.classList.toggle("paused", paused);
  for (const pen of byId("pens").children) pen.setAttribute("aria-pressed", pen.dataset.pen === currentPen());
  for (const box of byId("menu").querySelectorAll("input")) box.checked = isShown(box.name);
}

function forget() {
  stopTimer();
  Object.assign(session, AT_REST);
}

function show(puzzle, notice = null) {
  forget();
  session.notice = notice;
  load(puzzle);
  resumeClock();
  noteVisit();
  remember(LAST_PLAYED, puzzles.indexOf(puzzle));
  board.build(puzzle);
  main.classList.toggle("has-blanks", puzzle.numbers.includes(null));
  draw();
  openView();
  fitMessages();
  tellHeight();
}

function choose(puzzle) {
  if (!isOpen(puzzle)) return;
  openDialog()?.close();
  show(puzzle);
  noteVisit(addressOf(puzzle));
}

function followAddress() {
  const name = askedFor();
  const puzzle = puzzleCalled(name);
  if (isOpen(puzzle)) show(puzzle);
  else if (name) show(game.puzzle || firstPuzzle(), puzzle ? opensOn(puzzle.date) : say("no_such_puzzle", { name }));
  else if (!game.puzzle) show(firstPuzzle(), newsOfToday(firstPuzzle()));
}

function changedElsewhere() {
  forget();
  draw();
}

function refresh() {
  if (catchUp()) changedElsewhere();
  else draw();
}

// A tab that was left open overnight turns to the new day's puzzle, unless its own is half solved.
function wake() {
  listPuzzles();
  refresh();
  if (!document.hidden) resumeClock();
  const news = !askedFor() && newsOfToday(game.puzzle);
  if (!news) return;
  if (!isHalfSolved(game.puzzle, game.marks)) return choose(todaysPuzzle());
  session.notice = news;
  noteVisit();
  draw();
}

// A change that was aimed at marks which another tab has since replaced is dropped.
function change(action) {
  if (catchUp()) return changedElsewhere();
  const wasOver = isOver();
  session.notice = session.passing = session.shared = null;
  action();
  takeClock();
  savePlay(game);
  noteVisit();
  draw();
  if (wasOver || !isOver()) return;
  board.lightTwins(null);
  board.grid.classList.add("cheered");
  tellSolved();
}

// A solved board takes no marks, so that a stray tap cannot spoil it.
function mark(cell, state) {
  change(() => isOver() || play([[cell, state]]));
}

function usePen(cell, secondary) {
  const pen = secondary ? "." : currentPen();
  if (pen !== "cycle") return mark(cell, game.marks[cell] === pen ? "?" : pen);
  change(() => {
    if (isOver()) return;
    play([[cell, NEXT_MARK[game.marks[cell]]]]);
    if (game.marks[cell] === "#") excuse(cell);
  });
}

// A drag marks the undecided cells white, or shades them with that pen. From a cell that has the mark, it clears.
function dragPen(line, secondary, finished) {
  const pen = currentPen() === "#" && !secondary ? "#" : ".";
  const [from, to] = game.marks[line[0]] === pen ? [pen, "?"] : ["?", pen];
  const cells = isOver() ? [] : line.filter((cell) => game.marks[cell] === from).map((cell) => [cell, to]);
  if (finished && cells.length) change(() => play(cells));
  else draw(cells);
}

function excuse(cell) {
  const passing = (session.passing = { cell });
  setTimeout(() => {
    if (session.passing !== passing) return;
    session.passing = null;
    draw();
  }, GRACE);
}

// A zoomed grid moves only if it shows none of the cells that Check marks.
function toggleCheck() {
  Object.assign(session, { checking: !session.checking, hint: null, passing: null });
  draw();
  const marked = [...violations(game.puzzle, game.marks).flatMap(({ cells }) => cells), ...repeats(game.puzzle, game.marks).flat()];
  if (session.checking && marked.length && !marked.some((cell) => isInView([cell]))) centreOn([marked[0]]);
}

// A trial that has marks ends only by Keep or Drop, which a hint's move may have covered.
function pressTrial() {
  if (!isOnTrial()) return change(beginTrial);
  if (game.marks.join("") === game.trial) return change(keepTrial);
  if (byId("keep").hidden) dismissHint();
  byId("keep").focus();
}

function toggleZoom() {
  setZoom(!isZoomed());
  centreOn(hintedCells().length ? hintedCells() : [board.cursor]);
}

function togglePause() {
  change(() => (game.paused = !game.paused));
  if (game.paused) byId("resume").focus();
  else board.focus();
}

// The result is shown and selected, so that it can be copied by hand. Only this way of copying works in any frame.
function shareResult() {
  const select = (outcome) => {
    session.shared = outcome;
    draw();
    getSelection().selectAllChildren(byId("status").querySelector(".result"));
  };
  select("copy_by_hand");
  if (document.execCommand("copy")) select("copied");
}

function setPreference(name, value) {
  remember(name, value);
  draw();
}
