// What a position breaks. `violations` finds what solver/rules.py finds, and a test holds the two together.
// Twins are equal numbers in one row or column. A cell is its index, counted row by row from 0.
// A cell's mark is "#" for shaded, "." for white, or "?" for undecided.

/** @typedef {{ columns: number, numbers: (number | null)[] }} FlatGrid */
/** @typedef {FlatGrid & { solution: string }} FlatPuzzle */
/** @typedef {{ rule: "twins" | "neighbours" | "cut-off", cells: number[] }} Breach */

/** @type {Record<string, string>} */
const STATES = { "#": "shaded", ".": "white", "?": "undecided" };

/**
 * A cell's row and column as people count them, from 1.
 * @param {{ columns: number }} grid
 * @param {number} cell
 */
function placeIn({ columns }, cell) {
  return { row: Math.floor(cell / columns) + 1, column: (cell % columns) + 1 };
}

/** @param {Iterable<number>} cells */
function inOrder(cells) {
  return [...new Set(cells)].sort((one, other) => one - other);
}

/**
 * @param {FlatGrid} grid
 * @param {number} cell
 */
function neighboursOf({ columns, numbers }, cell) {
  const column = cell % columns;
  const around = [cell - columns, column > 0 ? cell - 1 : -1, column < columns - 1 ? cell + 1 : -1, cell + columns];
  return around.filter((other) => other >= 0 && other < numbers.length);
}

/**
 * @param {FlatGrid} grid
 * @param {number} cell
 */
function twinsOf({ columns, numbers }, cell) {
  if (numbers[cell] === null) return [];
  const column = cell % columns;
  const inLine = [];
  for (let other = cell - column; other < cell - column + columns; other += 1) inLine.push(other);
  for (let other = column; other < numbers.length; other += columns) inLine.push(other);
  return inLine.filter((other) => other !== cell && numbers[other] === numbers[cell]);
}

/** @type {WeakMap<FlatGrid, number[][]>} */
const pairsOfGrid = new WeakMap();

/**
 * Every two twins, of which neither is shaded yet.
 * @param {FlatGrid} grid
 * @param {string[]} marks
 */
function repeats(grid, marks) {
  const pairs = pairsOfGrid.get(grid) ?? pairsBy(twinsOf, grid, [...grid.numbers.keys()]);
  pairsOfGrid.set(grid, pairs);
  return pairs.filter((pair) => pair.every((cell) => marks[cell] !== "#"));
}

/**
 * Each of these cells, with each later cell that is related to it.
 * @param {typeof twinsOf} related
 * @param {FlatGrid} grid
 * @param {number[]} cells
 */
function pairsBy(related, grid, cells) {
  return cells.flatMap((cell) => related(grid, cell).flatMap((other) => (other > cell ? [[cell, other]] : [])));
}

/**
 * The unshaded cells outside the largest region of them. Undecided cells count too: each region has a cell beside
 * its wall, which cannot be shaded.
 * @param {FlatGrid} grid
 * @param {string[]} marks
 * @returns {Breach[]}
 */
function cutOffCells(grid, marks) {
  const seen = marks.map((mark) => mark === "#");
  const regions = [];
  for (const start of marks.keys()) {
    if (seen[start]) continue;
    seen[start] = true;
    const region = [start];
    for (const cell of region) {
      for (const other of neighboursOf(grid, cell)) {
        if (!seen[other]) region.push(other);
        seen[other] = true;
      }
    }
    regions.push(region);
  }
  regions.sort((one, other) => other.length - one.length);
  return regions.length === 1 ? [] : [{ rule: "cut-off", cells: inOrder(regions.slice(1).flat()) }];
}

/**
 * @param {FlatGrid} grid
 * @param {string[]} marks
 * @returns {Breach[]}
 */
function violations(grid, marks) {
  const shaded = [...marks.keys()].filter((cell) => marks[cell] === "#");
  const white = repeats(grid, marks).filter((pair) => pair.every((cell) => marks[cell] === "."));
  const touching = pairsBy(neighboursOf, grid, shaded).filter(([, other]) => marks[other] === "#");
  return [
    ...white.map((cells) => /** @type {Breach} */ ({ rule: "twins", cells })),
    ...touching.map((cells) => /** @type {Breach} */ ({ rule: "neighbours", cells })),
    ...cutOffCells(grid, marks),
  ];
}

/**
 * Undecided cells count as white once the shading is complete.
 * @param {FlatPuzzle} puzzle
 * @param {string[]} marks
 */
function isSolved({ solution }, marks) {
  return marks.every((mark, cell) => (mark === "#") === (solution[cell] === "#"));
}
