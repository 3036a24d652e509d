// A setter's draft. It is saved as it changes, with all that undo and redo need.
import { ask, at } from "./api.js";
import { Saver } from "./saver.js";
import { capital, toast } from "./ui.js";

/**
 * @typedef {object} Cell
 * @property {number} [number]
 * @property {"filled" | "kept"} [role] A number is the setter's, unless it was filled in. No repair changes a kept one.
 * @property {string} [wish] "#" or ".", in the picture of the answer
 *
 * @typedef {object} State
 * @property {number} rows
 * @property {number} columns
 * @property {string} symmetry
 * @property {string} aim the level
 * @property {Record<string, Cell>} cells by "row,column". Those outside the grid come back if it grows
 *
 * @typedef {Partial<State>} Change Its `cells` has only those that change.
 *
 * @typedef {object} Stored A draft's file. Its lists of cells count them row by row.
 * @property {(number | null)[][]} grid
 * @property {string} [title]
 * @property {number[]} [kept]
 * @property {number[]} [filled]
 * @property {string[]} [picture]
 * @property {string} [symmetry]
 * @property {string} [aim]
 * @property {Record<string, Cell>} [outside]
 * @property {Change[]} [past] the changes that undo, the next one last
 * @property {Change[]} [future] those that redo
 */

const RESTING = 150; // milliseconds before a change is saved
const REMEMBERED = 1000; // changes

/** @type {(index: number, columns: number) => string} */
const keyAt = (index, columns) => `${Math.floor(index / columns)},${index % columns}`;

/** @type {<T>(cells: T[], columns: number) => T[][]} */
export const inRows = (cells, columns) =>
  Array.from({ length: cells.length / columns }, (_, row) => cells.slice(row * columns, (row + 1) * columns));

/** @param {{ numbers: (number | null)[], columns: number }} puzzle */
export const rowsOf = ({ numbers, columns }) => inRows(numbers, columns);

/** @type {(name: string, stored?: Stored) => string} */
export const titleOf = (name, stored) => String(stored?.title || capital(name).replace(/-(\d+)$/, " $1"));

/**
 * @param {Stored} stored
 * @returns {State}
 */
export function stateOf({ grid, kept = [], filled = [], picture = [], symmetry = "", aim = "medium", outside }) {
  const [columns, wishes, cells] = [grid[0].length, picture.join(""), { ...outside }];
  for (const [index, number] of grid.flat().entries()) {
    const role = kept.includes(index) ? "kept" : filled.includes(index) ? "filled" : undefined;
    const wish = wishes[index] === "?" ? undefined : wishes[index];
    cells[keyAt(index, columns)] = { number: number ?? undefined, role, wish };
  }
  return { rows: grid.length, columns, symmetry, aim, cells };
}

/**
 * Opens a grid in Set. It becomes a draft only once it is changed.
 * @param {Stored} [stored] without it, the grid is blank
 */
export function lookAt(stored) {
  history.pushState({ stored, from: location.hash }, "", "#set/new");
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** @param {Stored} draft */
export async function openAsNew(draft) {
  const { name } = await ask("PUT", "drafts/draft", { version: "", draft });
  location.hash = at("set", name);
}

export class Draft {
  /** @type {Cell[]} */
  cells = []; // those of the grid, row by row
  /** @type {Change[]} */
  past = [];
  /** @type {Change[]} */
  future = [];
  title = "";
  #hasAim = false; // a puzzle that was pasted, or is only looked at, has none yet
  onChange = () => {};
  onSave = () => {};

  /**
   * @param {string} name of its file
   * @param {{ version: string, draft: Stored }} saved with no version, it has no file yet
   * @param {AbortSignal} signal
   */
  constructor(name, { version, draft }, signal) {
    this.name = name;
    this.version = version;
    this.signal = signal;
    this.state = this.#take(draft);
    this.saver = new Saver(() => this.#save(), signal);
  }

  /** @param {Stored} stored */
  #take(stored) {
    this.title = stored.title ?? "";
    this.#hasAim = "aim" in stored;
    [this.past, this.future] = [stored.past ?? [], stored.future ?? []];
    return this.#become(stateOf(stored));
  }

  /** @param {State} state */
  #become(state) {
    const { rows, columns, cells } = state;
    this.cells = Array.from({ length: rows * columns }, (_, index) => cells[keyAt(index, columns)] ?? {});
    this.state = state;
    return state;
  }

  get numbers() {
    return this.cells.map(({ number }) => number ?? null);
  }

  get grid() {
    return inRows(this.numbers, this.state.columns);
  }

  get picture() {
    const wishes = this.cells.map(({ wish }) => wish ?? "?");
    return inRows(wishes, this.state.columns).map((row) => row.join(""));
  }

  /** The cells that hold something, and lie outside the grid. */
  get outside() {
    const inside = new Set(this.cells);
    const isLeftOut = (/** @type {Cell} */ cell) => !inside.has(cell) && (cell.number !== undefined || cell.wish);
    return Object.fromEntries(Object.entries(this.state.cells).filter(([, cell]) => isLeftOut(cell)));
  }

  /** @param {(cell: Cell) => unknown} test */
  where(test) {
    return this.cells.flatMap((cell, index) => (test(cell) ? [index] : []));
  }

  /**
   * @param {[index: number, parts: Cell][]} edits
   * @param {boolean} joins then one undo takes back this change and the one before, which was to the same cells
   */
  edit(edits, joins = false) {
    const cells = edits.map(([index, parts]) => [keyAt(index, this.state.columns), { ...this.cells[index], ...parts }]);
    this.change({ cells: Object.fromEntries(cells) }, joins);
  }

  /** @type {(change: Change, joins?: boolean) => void} */
  change(change, joins = false) {
    const back = this.#reverseOf(change);
    if (written(back) === written(change)) return;
    this.past = (joins ? this.past : [...this.past, back]).slice(-REMEMBERED);
    this.future = [];
    this.#apply(change);
  }

  undo = () => this.#step(this.past, this.future);
  redo = () => this.#step(this.future, this.past);

  /** @type {(from: Change[], to: Change[]) => void} */
  #step(from, to) {
    const change = from.pop();
    if (!change) return;
    to.push(this.#reverseOf(change));
    this.#apply(change);
  }

  /**
   * @param {Change} change
   * @returns {Change}
   */
  #reverseOf(change) {
    const cells = Object.fromEntries(Object.keys(change.cells ?? {}).map((key) => [key, this.state.cells[key] ?? {}]));
    return Object.fromEntries(Object.entries({ ...this.state, cells }).filter(([key]) => key in change));
  }

  /** @param {Change} change */
  #apply(change) {
    this.#become({ ...this.state, ...change, cells: { ...this.state.cells, ...change.cells } });
    this.saver.soon(RESTING);
    this.onChange();
  }

  /**
   * Until its first change, a puzzle from elsewhere aims at the level that it has. That is no change to save or undo.
   * @param {string} level
   */
  suit(level) {
    if (!this.#hasAim && !this.past.length && !this.future.length) this.state = { ...this.state, aim: level };
  }

  /** @param {string} title */
  rename(title) {
    this.title = title;
    this.saver.soon(RESTING);
  }

  /** With what another tab has done. */
  async catchUp() {
    const { version } = this;
    const saved = version && (await ask("GET", at("drafts", this.name), undefined, this.signal));
    if (!saved || saved.version === version || this.version !== version || !this.saver.isIdle) return;
    this.version = saved.version;
    this.#take(saved.draft);
    this.onChange();
  }

  async #save() {
    const { grid, picture, outside, past, future } = this;
    const [kept, filled] = ["kept", "filled"].map((one) => this.where(({ role }) => role === one));
    const { symmetry, aim } = this.state;
    const draft = { title: this.title || undefined, grid, kept, filled, picture, symmetry, aim, outside, past, future };
    const { name, version } = await ask("PUT", at("drafts", this.name), { version: this.version, draft });
    if (this.version && name !== this.name)
      toast("Another tab has changed this draft, so both are kept, as two drafts.");
    [this.name, this.version] = [name, version];
    if (this.signal.aborted) return;
    history.replaceState({ from: history.state?.from }, "", `#${at("set", name)}`);
    this.onSave();
  }
}

/**
 * The same text for changes that are the same.
 * @param {Change} change
 */
function written({ rows, columns, symmetry, aim, cells = {} }) {
  const parts = Object.values(cells).map(({ number, role, wish }) => [number, role, wish]);
  return JSON.stringify([rows, columns, symmetry, aim, parts]);
}
