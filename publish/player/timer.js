// The clock. It runs while a puzzle that is begun, and neither solved nor paused, is in view.
// Of several windows on one puzzle, the one that was used last counts the seconds. If it stops, another takes over.
const THIS_TAB = Math.random();
const SILENCE = 1500; // milliseconds without a count, after which a window is taken to have stopped
let ticking = 0;
let isScrolledAway = false; // in a host's page

const isTimed = () => !isOver() && !isUntouched() && !game.paused;

function takeClock() {
  Object.assign(game, { clock: THIS_TAB, countedAt: Date.now() });
}

/** For a window that is opened or returned to, before any move. */
function resumeClock() {
  if (!isTimed()) return;
  takeClock();
  savePlay(game);
}

function stopTimer() {
  clearInterval(ticking);
  ticking = 0;
}

function tick() {
  if (document.hidden || isScrolledAway || openDialog()) return;
  if (catchUp()) return changedElsewhere();
  if (game.clock !== THIS_TAB && Math.abs(Date.now() - game.countedAt) < SILENCE) return;
  game.seconds += 1;
  resumeClock();
  drawTimer();
}

/** @param {number} seconds */
function clockText(seconds) {
  /** @param {number} count */
  const two = (count) => String(Math.floor(count) % 60).padStart(2, "0");
  const start = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  return `${start}:${two(seconds)}`;
}

/** Shows the time, and starts or stops the clock to suit the game. */
function drawTimer() {
  if (isTimed()) ticking ||= setInterval(tick, 1000);
  else stopTimer();
  setText("time", clockText(game.seconds));
  byId("time")?.toggleAttribute("hidden", !isShown("timer"));
}

new IntersectionObserver((changes) => {
  isScrolledAway = !changes.at(-1)?.isIntersecting;
}).observe(document.body);
