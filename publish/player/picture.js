// A step's scene (`Scene.compact` in solver/logic/scene.py) as signs for a board, and the key to them.
const WALL_CLEARANCE = 0.36; // the room that a wall leaves round a figure, in cells
const RING_INSET = 0.06;

// `signs` maps a cell to the `state` that the scene gives it, its `tag`, and whether it is `hatched` or a place to `look`.
function pictureOf(scene = {}, marks = []) {
  const { rests = [], supposed = [], walls = [], cut_off: cutOff = [], broken = [] } = scene;
  const signs = new Map();
  const add = (cells = [], sign = {}) => cells.forEach((cell) => signs.set(cell, { ...signs.get(cell), ...sign }));
  add(scene.look, { look: true });
  add(rests.flat(), { ringed: true });
  for (const state of ["shaded", "white"]) add(scene[state]?.filter((cell) => STATES[marks[cell]] !== state), { state });
  for (const [cell, shaded, number] of supposed) add([cell], { state: marks[cell] !== (shaded ? "#" : ".") && (shaded ? "shaded" : "white"), tag: number || "?" });
  add(cutOff.filter((cell) => marks[cell] !== "#" && signs.get(cell)?.state !== "shaded"), { hatched: "sign_cut_off" });
  add(broken, { hatched: "sign_broken" });
  return { signs, rests, walls };
}

const tagElement = (text) => element("span", { class: "tag", "data-text": text, "aria-hidden": true });
const pointsOf = (wall) => wall.split(" ").map((point) => point.split(",").map(Number));
const isMiddle = ([x, y]) => x % 1 && y % 1;

// The cells to keep in view: all but the far side of a wall.
function cellsOf({ signs, walls }, { columns }) {
  const inWalls = walls.flatMap(pointsOf).filter(isMiddle).map(([x, y]) => Math.floor(y) * columns + Math.floor(x));
  const isNear = (cell) => !walls.length || Object.keys(signs.get(cell)).join() !== "hatched";
  return [...[...signs.keys()].filter(isNear), ...inWalls];
}

function wallLines(wall) {
  const points = pointsOf(wall);
  const towards = ([x, y], [toX, toY]) => {
    const share = isMiddle([x, y]) ? WALL_CLEARANCE / Math.hypot(toX - x, toY - y) : 0;
    return [x + (toX - x) * share, y + (toY - y) * share];
  };
  return points.slice(1).flatMap((end, index) => {
    if (String(end) === String(points[index])) return [];
    const [[x1, y1], [x2, y2]] = [towards(points[index], end), towards(end, points[index])];
    return ["halo", "wall"].map((name) => element("line", { class: name, x1, y1, x2, y2 }));
  });
}

// A ring round each cell of a set, and a dotted tie from each to the next, beside the figures between them.
function setLines(set, puzzle) {
  const corners = inOrder(set).map((cell) => placeIn(puzzle, cell)).map(({ row, column }) => [column - 1 + RING_INSET, row - 1 + RING_INSET]);
  const side = 1 - 2 * RING_INSET;
  const ties = corners.slice(1).map(([x, y], index) => {
    const [fromX, fromY] = corners[index];
    const ends = y === fromY ? { x1: fromX + side, x2: x, y1: y + side * 0.88, y2: y + side * 0.88 } : { y1: fromY + side, y2: y, x1: x + side * 0.94, x2: x + side * 0.94 };
    return element("line", { class: "tie", ...ends });
  });
  return [...ties, ...corners.map(([x, y]) => element("rect", { class: "ring", x, y, width: side, height: side, rx: 0.18 }))];
}

function linesOf({ rests, walls }, puzzle) {
  return [...rests.flatMap((set) => setLines(set, puzzle)), ...walls.flatMap(wallLines)];
}

// Only the signs on show are explained.
function keyOf({ signs, rests, walls }, words) {
  const has = (name, value) => [...signs.values()].some((sign) => sign[name] === value);
  const swatch = (attributes, ...lines) => element("i", { class: "swatch", ...attributes }, element("svg", { class: "lines", viewBox: "0 0 1 1" }, ...lines));
  const entries = [
    [has("state", "shaded"), swatch({ "data-sign": "shaded" }), words.shaded],
    [has("state", "white"), swatch({ "data-sign": "white" }), words.white],
    [rests.length, swatch({ class: "swatch ringed" }, ...setLines([0], { columns: 1 })), words.sign_rests],
    [has("tag", "?"), tagElement("?"), words.sign_supposed],
    [has("tag", 1), tagElement(1), words.sign_follows],
    [walls.length, swatch({}, element("line", { class: "wall", x1: 0.2, y1: 0.8, x2: 0.8, y2: 0.2 })), words.sign_wall],
    ...["sign_cut_off", "sign_broken"].map((name) => [has("hatched", name), swatch({ class: "swatch hatched" }), words[name]]),
  ];
  return entries.filter(([shown]) => shown).map(([, sign, text]) => element("span", {}, sign, text));
}
