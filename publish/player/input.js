// Buttons, keys and the browser's own events; then the start.
const LETTERS = { u: "undo", r: "redo", h: "hint", m: "apply", c: "check", z: "zoom", t: "trial", k: "keep", d: "drop", p: "pause", escape: "dismiss" };
const REPEATING = ["undo", "redo", "previous", "next"]; // the others take a held key as one press
const DOUBLING = [...REPEATING, "hint", "earlier", "later"]; // the others take a double click as one click

const fromMenu = (action) => () => {
  byId("menu").close();
  action();
};
const ACTIONS = {
  previous: () => choose(neighbour(-1)),
  next: () => choose(neighbour(1)),
  another: () => choose(nextUnsolved()),
  today: () => choose(todaysPuzzle()),
  dates: openCalendar,
  earlier: () => drawMonth(shownMonth - 1),
  later: () => drawMonth(shownMonth + 1),
  undo: () => takeBack(undo),
  redo: () => change(redo),
  trial: pressTrial,
  keep: () => change(keepTrial),
  drop: () => takeBack(dropTrial),
  hint: askForHint,
  apply: applyHint,
  dismiss: dismissHint,
  check: toggleCheck,
  zoom: toggleZoom,
  pause: togglePause,
  resume: togglePause,
  share: shareResult,
  help: () => byId("manual").showModal(),
  browse: openCourse,
  "manual-course": openCourse,
  "menu-course": openCourse,
  "lesson-course": openCourse,
  learn: () => openLesson(nextLesson()),
  "lesson-back": () => turnTo(study.at - 1),
  "lesson-next": goOn,
  "lesson-show": showAnswer,
  "lesson-shaded": () => answer("#"),
  "lesson-white": () => answer("."),
  more: () => byId("menu").showModal(),
  print: fromMenu(() => print()),
  restart: fromMenu(() => {
    session.hint = null;
    change(startAgain);
  }),
};
const GESTURES = { tap: usePen, drag: dragPen, mark, point: (cell) => board.lightTwins(isShown("twins") && !isOver() ? cell : null) };

const isUsable = ({ hidden, disabled }) => !hidden && !disabled;

// The first click on a button may have put another thing under the pointer, which the second must not reach.
let firstClicked = null;
function dropSecondClick(event) {
  const pressed = event.target.closest("button");
  if (event.detail <= 1) firstClicked = pressed;
  else if (firstClicked && !(pressed === firstClicked && DOUBLING.includes(pressed.id))) event.stopPropagation();
}

function onButton({ target }) {
  const pressed = target.closest("button");
  if (pressed?.dataset.pen) return setPreference("pen", pressed.dataset.pen);
  if (!ACTIONS[pressed?.id]) return;
  ACTIONS[pressed.id]();
  // A button that has gone would leave the keyboard nowhere.
  if (isUsable(pressed) || pressed.closest("#lesson")) return;
  if (openDialog()) openDialog().querySelector("button").focus();
  else if (pressed.id === "apply" && !isOver()) byId("hint").focus();
  else board.focus();
}

// The board takes its keys from anywhere in the page, but for those that the control in focus needs.
function onKey(event) {
  const { target, repeat } = event;
  const key = event.key.toLowerCase();
  if (repeat && key === "enter" && !REPEATING.includes(target.id)) event.preventDefault();
  if (event.altKey || event.defaultPrevented || target === pick || openDialog()) return;
  const withControl = { z: event.shiftKey ? "redo" : "undo", y: "redo" };
  const name = (event.ctrlKey || event.metaKey ? withControl : LETTERS)[key];
  if (game.paused && name !== "pause") return;
  const isTaken = target.id === "messages" || (target.matches("button") && [" ", "enter"].includes(key));
  if (!name) return isTaken || onBoardKey(board, GESTURES, event);
  if (!isUsable(byId(name)) || (repeat && !REPEATING.includes(name))) return;
  event.preventDefault();
  ACTIONS[name]();
}

// A dialog is named by its heading, and closes by a button beside that, or by a click outside it.
function fitOut(dialog) {
  const heading = dialog.querySelector("h2");
  heading.id = `${dialog.id}-title`;
  dialog.setAttribute("aria-labelledby", heading.id);
  const body = element("div", { class: "body" }, ...[...dialog.children].filter((child) => child !== heading));
  const close = button({ class: "quiet", "aria-label": words.close }, () => dialog.close(), byId("dismiss").firstElementChild.cloneNode(true));
  dialog.replaceChildren(element("div", { class: "bar" }, heading, close), body);
  dialog.addEventListener("click", ({ target, detail }) => target === dialog && detail === 1 && dialog.close());
}

function listen() {
  watchGestures(board, GESTURES);
  watchGestures(lessonBoard, { tap: pickCell, mark: answerByKey, point: (cell) => lessonBoard.lightTwins(isShown("twins") ? cell : null) });
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", dropSecondClick, { capture: true });
  document.addEventListener("click", onButton);
  byId("menu").addEventListener("change", ({ target }) => setPreference(target.name, target.checked ? "shown" : "hidden"));
  let isPointed = false; // after a choice by the pointer, the arrow keys belong to the board again
  for (const type of ["pointerdown", "keydown"]) pick.addEventListener(type, () => (isPointed = type === "pointerdown"));
  pick.addEventListener("change", () => {
    choose(puzzles[pick.value]);
    if (isPointed) pick.blur();
  });
  addEventListener("hashchange", followAddress);
  addEventListener("resize", () => {
    main.classList.remove(...SQUEEZES);
    arrange();
    fitMessages();
    tellHeight();
  });
  addEventListener("storage", ({ key }) => {
    if (!key?.endsWith(":play")) listPuzzles();
    else if (!key.includes(game.puzzle.key)) return;
    refresh();
  });
  // After Back, a browser may put an old choice into the list, or wake a page that has missed what other tabs did.
  for (const type of ["pageshow", "focus"]) addEventListener(type, wake);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);
}

function waitForFirstDay() {
  byId("unstarted").replaceChildren(element("h1", {}, document.title), element("p", {}, opensOn(days[0])));
  const waiting = setInterval(() => {
    if (!puzzles.some(isOpen)) return;
    clearInterval(waiting);
    start();
  }, 1000);
}

// Until the last line, the page shows only the message that it could not start, or else the date on which it will.
function start() {
  paint();
  if (!puzzles.some(isOpen)) return waitForFirstDay();
  main.querySelectorAll("dialog").forEach(fitOut);
  for (const icon of main.querySelectorAll("button[title]:not(#pause)")) icon.setAttribute("aria-label", icon.title);
  lessons.unshift(rulesLesson());
  buildPicker();
  listPuzzles();
  main.hidden = false;
  followAddress();
  listen();
  byId("unstarted").remove();
}

// A host's policy may let the script through and not the style.
async function dress() {
  const outfit = await unpack(byId("outfit").textContent);
  const style = element("style", {}, outfit.style);
  document.querySelector("style").after(style);
  Object.assign(words, outfit.words);
  return style.sheet && style.previousSibling.sheet;
}

if (window.DecompressionStream && [].with) dress().then((isDressed) => isDressed && start());
