// The grid that a setter edits, by keys and mouse.
import { about } from "./api.js";
import { action, fill, h } from "./ui.js";

/**
 * @import { Cell, Draft } from "./draft.js"
 *
 * @typedef {object} Shown What is drawn over the numbers.
 * @property {string} [marks] for each cell, "#" if it must be shaded, "." if white, or else "?"
 * @property {number[]} [conflict]
 * @property {number[]} [open] the cells whose twins are not settled
 * @property {boolean} [isSolved]
 * @property {{ scene: object, marks: string }} [step] the one that is being explained
 * @property {number[][]} [proposed] each a cell and the number that is offered for it
 */

const SECOND_DIGIT = 1000; // milliseconds in which one may follow the first
/** @type {Record<string, string | undefined>} */
const NEXT_WISH = { "?": "#", "#": ".", ".": undefined };

export class Editor {
  tool = "numbers"; // or "kept", "picture" or "steps"
  /** @type {Shown} */
  shown = {};
  /** @type {{ cell: number, digit: number, isLate: boolean, hasChanged: boolean } | null} */
  first = null; // the digit that was just typed, if a second could follow it
  pad = h("div.pad", { role: "group", "aria-label": "Numbers" });
  #timer = 0;

  /**
   * @param {Draft} draft
   * @param {(cell: number | null) => void} onAsk why a cell is decided, or no longer
   */
  constructor(draft, onAsk) {
    this.draft = draft;
    this.onAsk = onAsk;
    this.stage = h("div.editor");
    /** @type {any} */
    this.board = new Board(this.stage, about.words);
    this.stage.addEventListener("keydown", (event) => this.onKey(event), { capture: true });
    watchGestures(this.board, {
      tap: (/** @type {number} */ cell, /** @type {boolean} */ secondary) => this.paint([cell], secondary),
      drag: (/** @type {number[]} */ line, /** @type {boolean} */ secondary, /** @type {boolean} */ finished) =>
        finished && line.length > 0 && this.paint(line, secondary),
      mark: (/** @type {number} */ cell, /** @type {string} */ mark) =>
        this.tool === "picture" && this.draft.edit([[cell, { wish: mark === "?" ? undefined : mark }]]),
    });
  }

  get side() {
    return Math.max(this.draft.state.rows, this.draft.state.columns);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (key === "Shift") return; // some keyboards need it for digits
    const first = this.endNumber();
    if (ctrlKey || metaKey || altKey || this.tool !== "numbers") return;
    if (/^\d$/.test(key)) this.type(Number(key), first);
    else if (key === " " || key === "Enter") this.move(1);
    else if (key === "." || key === "Delete") this.write(undefined, key === "." ? 1 : 0);
    else if (key === "Backspace") this.rubOut();
    else if (key === "?" || key === "Escape") this.onAsk(key === "?" ? this.board.cursor : null);
    else if (key !== ",") return;
    event.preventDefault();
    event.stopPropagation();
  }

  endNumber() {
    const { first } = this;
    this.first = null;
    clearTimeout(this.#timer);
    this.stage.querySelector("[data-joining]")?.removeAttribute("data-joining");
    return first;
  }

  /**
   * Every digit moves the cursor on. A second joins the first, if the two make a number of this grid and it follows at
   * once. A 0 joins after any pause, since it is no number of a grid by itself.
   * @param {number} digit
   * @param {Editor["first"]} first
   */
  type(digit, first) {
    if (first && first.digit * 10 + digit <= this.side && !(first.isLate && digit)) {
      return this.draft.edit([[first.cell, { number: first.digit * 10 + digit }]], first.hasChanged);
    }
    const [cell, before] = [this.board.cursor, this.draft.state];
    this.write(digit, 1);
    if (!digit || digit * 10 > this.side) return;
    this.first = { cell, digit, isLate: false, hasChanged: before !== this.draft.state };
    this.board.cells[cell].setAttribute("data-joining", "");
    this.#timer = setTimeout(() => {
      const late = this.endNumber();
      this.first = late && { ...late, isLate: true };
    }, SECOND_DIGIT);
  }

  rubOut() {
    if (this.draft.cells[this.board.cursor].number === undefined) this.move(-1);
    this.write(undefined, 0);
  }

  /**
   * @param {number | undefined} number
   * @param {number} onward how far the cursor then moves
   */
  write(number, onward) {
    const { cursor } = this.board;
    const isKept = number !== undefined && this.draft.cells[cursor].role === "kept";
    this.draft.edit([[cursor, { number, role: isKept ? "kept" : undefined }]]);
    this.move(onward);
  }

  /** @param {number} by */
  move(by) {
    this.endNumber();
    this.board.moveCursor(Math.max(0, Math.min(this.board.cursor + by, this.draft.cells.length - 1)));
    this.board.focus();
  }

  /**
   * @param {number[]} line the cells that were clicked or dragged over
   * @param {boolean} secondary whether with the other button
   */
  paint(line, secondary) {
    const { cells } = this.draft;
    const { role, wish = "?" } = cells[line[0]];
    /** @type {(some: number[], parts: Cell) => void} */
    const give = (some, parts) => this.draft.edit(some.map((cell) => [cell, parts]));
    const numbered = line.filter((cell) => cells[cell].number !== undefined);
    const white = wish === "." ? undefined : ".";
    this.endNumber();
    if (this.tool === "numbers") this.onAsk(line[0]);
    if (this.tool === "kept") give(numbered, { role: role === "kept" ? undefined : "kept" });
    if (this.tool === "picture") give(line, { wish: secondary || line.length > 1 ? white : NEXT_WISH[wish] });
  }

  /** @param {Shown} more is drawn with what is shown already */
  draw(more = {}) {
    Object.assign(this.shown, more);
    const { board, tool, draft } = this;
    const { conflict, open, step, isSolved, proposed = [] } = this.shown;
    this.stage.dataset.tool = tool;
    this.showNumbers();
    if (this.pad.dataset.side !== String(this.side)) this.drawPad();
    if (tool === "steps") return;
    if (tool === "picture") return board.draw({ marks: [...draft.picture.join("")] });
    const marks = draft.cells.map((_, cell) => this.shown.marks?.[cell] ?? "?");
    const picture = step ? pictureOf(step.scene, [...step.marks]) : pictureOf({ look: open }, marks);
    board.draw({ marks, picture, broken: conflict, solved: isSolved });
    for (const [cell, { role, wish }] of draft.cells.entries()) {
      const state = wish === "#" ? "shaded" : "white";
      if (role) this.annotate(cell, role, "", role === "kept" ? "kept" : "filled in");
      if (wish) this.annotate(cell, `wish-${state}`, "", `to be ${state}`);
    }
    for (const [cell, number] of proposed) this.annotate(cell, "proposed", number, `${number} is offered`);
  }

  /** Only the cells that have changed are touched, unless the board must be built anew. */
  showNumbers() {
    const { board } = this;
    const { numbers, state } = this.draft;
    const fontSize = about.fontSizes[String(Math.max(this.side, ...numbers.map(Number))).length - 1];
    const [old, puzzle] = [board.puzzle, { columns: state.columns, numbers, fontSize, name: "The draft" }];
    if (old?.columns !== state.columns || old.numbers.length !== numbers.length || old.fontSize !== fontSize) {
      const [cursor, hasFocus] = [board.cursor ?? 0, this.stage.contains(document.activeElement)];
      this.endNumber();
      board.build(puzzle);
      board.moveCursor(Math.min(cursor, numbers.length - 1));
      if (hasFocus) board.focus();
      return;
    }
    board.puzzle = puzzle;
    for (const [cell, shown] of board.cells.entries()) {
      const notes = shown.querySelectorAll(".note");
      if (!notes.length && numbers[cell] === old.numbers[cell]) continue;
      for (const note of notes) note.remove();
      shown.querySelector(".figure").textContent = numbers[cell] ?? "";
      board.drawn[cell] = null;
    }
  }

  /** @type {(cell: number, kind: string, text: string | number, remark: string) => void} */
  annotate(cell, kind, text, remark) {
    const shown = this.board.cells[cell];
    shown.append(h(`i.note.${kind}`, { "aria-hidden": true, "data-text": text }));
    shown.setAttribute("aria-label", `${shown.getAttribute("aria-label")}, ${remark}`);
  }

  drawPad() {
    const label = "Another number, then Enter";
    const other = h("input", {
      inputmode: "numeric",
      maxlength: about.fontSizes.length,
      placeholder: "Other",
      "aria-label": label,
    });
    other.addEventListener("change", () => {
      const typed = other.value;
      other.value = "";
      if (/^\d+$/.test(typed)) this.write(Number(typed), 1);
    });
    const keys = Array.from({ length: this.side }, (_, index) => action(index + 1, () => this.write(index + 1, 1)));
    const blank = action("Blank", () => this.write(undefined, 1));
    fill(this.pad, keys, blank, other).dataset.side = String(this.side);
  }
}
