// How the page lies in its window: upright or wide, and a large grid fitted or zoomed.
const main = document.querySelector("main");
const stage = byId("stage");
const board = new Board(stage, words);
const ZOOMED = 38; // a cell's side in pixels, when zoomed
const ROOMY = 31; // from this side on, a fitted grid needs no zoom
const TAGGED = 24; // below this side, the tags of a what-if hide the figures
const CRAMPED = 14; // below this side, a grid opens zoomed
const CRAMPED_FOR_FINGERS = 20; // the same for a large grid, unless there is most likely a mouse
const LARGE = 13; // columns or rows
const WIDE = { least: 560, ratio: 1.2 };

const isZoomed = () => stage.classList.contains("zoomed");
const gutter = () => board.labels.row.offsetWidth;
const openDialog = () => document.querySelector("dialog[open]");

function setZoom(zoomed, side = ZOOMED) {
  stage.classList.toggle("zoomed", zoomed);
  stage.style.setProperty("--zoomed", `${Math.floor(side)}px`);
  byId("zoom").setAttribute("aria-pressed", zoomed);
}

// The side of a cell at which so many columns and rows fill the stage.
function sideFor(columns, rows) {
  return Math.min((stage.offsetWidth - gutter() * 1.5) / columns, (stage.offsetHeight - gutter() * 1.5) / rows);
}

const rowCount = () => game.puzzle.numbers.length / game.puzzle.columns;
const fittedSide = () => sideFor(game.puzzle.columns, rowCount());

function arrange() {
  main.classList.toggle("wide", innerWidth >= WIDE.least && innerWidth > innerHeight * WIDE.ratio);
  main.classList.toggle("scrolls", parent !== window || main.offsetHeight > innerHeight + 1);
  byId("zoom").hidden = fittedSide() >= ROOMY;
  if (byId("zoom").hidden) setZoom(false);
}

function openView() {
  main.style.setProperty("--columns", game.puzzle.columns);
  main.style.setProperty("--rows", rowCount());
  arrange();
  const hasMouse = main.classList.contains("wide") && !matchMedia("(pointer: coarse)").matches;
  const isLarge = Math.max(game.puzzle.columns, rowCount()) >= LARGE;
  setZoom(stage.offsetWidth > 0 && fittedSide() < (isLarge && !hasMouse ? CRAMPED_FOR_FINGERS : CRAMPED));
  stage.scrollTo(0, 0);
}

function boundsOf(cells) {
  const boxes = cells.map((cell) => board.cells[cell].getBoundingClientRect());
  const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
  return new DOMRect(left, top, right - left, bottom - top);
}

// The part of the stage that the numbers of the rows and columns leave free.
function visibleArea() {
  const { left, top } = stage.getBoundingClientRect();
  return new DOMRect(left + gutter(), top + gutter(), stage.clientWidth - gutter(), stage.clientHeight - gutter());
}

function isInView(cells) {
  const [wanted, area] = [boundsOf(cells), visibleArea()];
  return wanted.left >= area.left && wanted.top >= area.top && wanted.right <= area.right && wanted.bottom <= area.bottom;
}

function centreOn(cells) {
  const [wanted, area] = [boundsOf(cells), visibleArea()];
  stage.scrollBy(wanted.x - area.x + (wanted.width - area.width) / 2, wanted.y - area.y + (wanted.height - area.height) / 2);
}

// A zoomed grid stays zoomed, as far as it can with all these cells on show. Never called for a tap on the board.
function bringIntoView(cells) {
  if (!cells.length || !isZoomed()) return;
  const [{ width, height }, side] = [boundsOf(cells), boundsOf([0]).width];
  setZoom(true, Math.min(ZOOMED, sideFor(width / side, height / side)));
  if (!isInView(cells)) centreOn(cells);
}
