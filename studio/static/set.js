// Set: the editor, and beside it what is known of the grid as it stands.
import { ask, at, often } from "./api.js";
import { Building } from "./building.js";
import { Draft, lookAt, titleOf } from "./draft.js";
import { showDrafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { Exchange } from "./exchange.js";
import { Findings, isUnderWay } from "./findings.js";
import { offerRepair } from "./repair.js";
import { stepper } from "./stepper.js";
import { action, counted, fill, h, icon, reporting, segments, toast } from "./ui.js";

/** @import { Found } from "./findings.js" */

const FIRST_SIDE = 8;
const LONGEST_SIDE = 100;
/** @type {Record<string, [name: string, advice: string]>} */
const TOOLS = {
  numbers: ["Numbers", "Type, and the cursor moves on. Space skips a cell. Click a decided cell to see why."],
  kept: ["Keep", "Click or drag over numbers. No repair changes a kept one, and a filled-in one becomes yours."],
  picture: ["Picture", "Click to shade a cell of the answer, again for white, and again to leave it free."],
  steps: ["Steps", ""],
};
const LEGEND = { shaded: "Shaded", white: "White", undecided: "Undecided", own: "Yours", filled: "Filled in" };

/** @type {(main: HTMLElement, signal: AbortSignal, asked?: string) => Promise<void>} */
export async function openDraft(main, signal, asked) {
  const name = asked ?? (await ask("GET", "drafts", undefined, signal))[0] ?? "new";
  const blank = { grid: Array(FIRST_SIDE).fill(Array(FIRST_SIDE).fill(null)) };
  const draft =
    name === "new"
      ? new Draft("draft", { version: "", draft: history.state?.stored ?? blank }, signal)
      : new Draft(name, await ask("GET", at("drafts", name), undefined, signal), signal);
  history.replaceState(history.state, "", `#${at("set", name)}`);
  const screen = new Setting(draft, signal);
  fill(main, screen.box);
  screen.changed();
  screen.editor.board.focus();
}

class Setting {
  asking = new AbortController();
  asked = "";
  /** @type {number | null} */
  wondering = null; // the cell that was clicked, which is explained as soon as the steps are there
  title = h("input.title", {
    "aria-label": "The draft’s name",
    maxlength: 80,
    oninput: () => this.draft.rename(this.title.value),
  });
  sides = ["Rows", "Columns"].map((label) => {
    const limits = { type: "number", min: 1, max: LONGEST_SIDE, required: true };
    return h("input", { ...limits, "aria-label": label, title: label, onchange: () => this.resize() });
  });
  undoing = icon("↶", "Undo", () => this.draft.undo());
  redoing = icon("↷", "Redo", () => this.draft.redo());
  tools = segments(
    "Tool",
    Object.entries(TOOLS).map(([tool, [name]]) => [tool, name]),
    (tool) => this.use(tool),
  );
  advice = h("p.hint.grow");
  offer = h("div.offer", { "aria-live": "polite" });
  steps = h("section.card", { "aria-label": "Steps" });

  /**
   * @param {Draft} draft
   * @param {AbortSignal} signal
   */
  constructor(draft, signal) {
    this.draft = draft;
    this.editor = new Editor(draft, (cell) => this.explain(cell));
    this.findings = new Findings((step) => this.editor.draw({ step }));
    this.building = new Building(draft, this.editor, signal);
    this.exchange = new Exchange(draft, signal);
    draft.onChange = () => this.changed();
    draft.onSave = () => this.showTitle();
    const legend = h(
      "ul.legend",
      Object.entries(LEGEND).map(([kind, text]) => h(`li.is-${kind}`, text)),
    );
    const easel = h("div.easel", this.editor.stage);
    const bench = h("div.bench", this.toolbar(), easel, this.editor.pad, h("div.bar.wrap.foot", legend, this.advice));
    const verdict = h(
      "section.card",
      { "aria-label": "Verdict" },
      this.findings.verdict,
      this.findings.why,
      this.offer,
    );
    const beside = h("div.findings", verdict, this.steps, this.building.box, this.exchange.box);
    this.box = h("div.setting", h("h1.unseen", "Set a puzzle"), bench, beside);
    addEventListener("keydown", (event) => this.onKey(event), { signal });
    signal.addEventListener("abort", () => this.asking.abort());
    often(() => draft.catchUp(), signal);
  }

  toolbar() {
    const back = history.state?.from === "#grade" && h("a.back", { href: "#grade" }, "← Grade");
    const drafts = [action("Drafts…", () => showDrafts(this.draft)), action("New", () => lookAt())];
    const sides = h("span.sides", this.sides[0], "×", this.sides[1]);
    return h("div.bar.wrap", back, this.title, drafts, sides, this.tools, this.undoing, this.redoing);
  }

  showTitle() {
    const { name, title, version } = this.draft;
    if (this.title.value !== title) this.title.value = title;
    this.title.placeholder = version ? titleOf(name) : "New draft";
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const key = event.key.toLowerCase();
    const isTyping =
      event.target instanceof Element && event.target.closest("input:not([type=number]), textarea, dialog");
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping) return;
    event.preventDefault();
    this.draft[key === "y" || event.shiftKey ? "redo" : "undo"]();
  }

  resize() {
    if (!this.sides.every((side) => side.reportValidity())) return;
    const [rows, columns] = this.sides.map((side) => side.valueAsNumber);
    const before = Object.keys(this.draft.outside).length;
    this.draft.change({ rows, columns });
    const outside = Object.keys(this.draft.outside).length;
    if (outside > before)
      toast(`The smaller grid hides ${counted(outside, "cell")}. Nothing is lost: enlarge it, and all is back.`);
  }

  /** @param {string} tool */
  use(tool) {
    const { editor, findings } = this;
    editor.tool = tool;
    this.advice.textContent = TOOLS[tool][1];
    editor.pad.hidden = tool !== "numbers";
    this.steps.hidden = tool !== "steps";
    findings.explain(tool === "numbers" ? this.wondering : null);
    if (tool !== "steps") return;
    const { found } = findings;
    fill(this.steps, found?.isExplained ? stepper(editor.board, found) : h("p.hint", "There are no steps yet."));
  }

  /** @param {number | null} cell */
  explain(cell) {
    this.wondering = cell;
    this.findings.explain(cell);
  }

  /** All that was known of the old grid goes at once, and the questions about it are withdrawn. */
  changed() {
    const { state, numbers, past, future } = this.draft;
    [this.sides[0].valueAsNumber, this.sides[1].valueAsNumber] = [state.rows, state.columns];
    [this.undoing.disabled, this.redoing.disabled] = [!past.length, !future.length];
    this.showTitle();
    const asked = JSON.stringify([state.columns, numbers, this.draft.where(({ role }) => role === "kept")]);
    if (asked !== this.asked) {
      const isEmpty = numbers.every((number) => number === null);
      [this.asked, this.wondering] = [asked, null];
      this.asking.abort();
      this.asking = new AbortController();
      this.offer.replaceChildren();
      this.editor.shown = { marks: this.stillForced() };
      this.findings.show(null, isEmpty);
      this.exchange.show(null);
      if (!isEmpty) reporting(() => this.examine(this.asking.signal))();
    }
    this.use(this.editor.tool);
    this.building.changed();
  }

  /** A number in a blank can only rule out solutions, so the cells that were forced before it still are. */
  stillForced() {
    const { numbers, state } = this.draft;
    /** @type {Found["puzzle"] | undefined} */
    const old = this.editor.board.puzzle;
    const isAlike = old?.columns === state.columns && old.numbers.length === numbers.length;
    const isAddedTo = isAlike && old.numbers.every((number, cell) => number === null || number === numbers[cell]);
    return isAddedTo ? this.editor.shown.marks : undefined;
  }

  /** @param {AbortSignal} signal */
  async examine(signal) {
    const { grid } = this.draft;
    this.know(await ask("POST", "grid/examine", { grid, with_steps: false }, signal));
    const found = await ask("POST", "grid/examine", { grid, with_steps: true }, signal);
    this.know({ ...found, isExplained: true });
    if (found.verdict !== "unique") offerRepair(this.offer, this.draft, this.editor, signal);
  }

  /** @param {Found} found */
  know(found) {
    const { verdict, conflict } = found;
    const before = this.editor.shown.marks ?? "";
    const marks = [...found.marks].map((mark, cell) => (mark === "?" ? (before[cell] ?? "?") : mark)).join("");
    const open = isUnderWay(found) ? [] : found.open;
    Object.assign(this.editor.shown, {
      marks: verdict === "none" ? "" : marks,
      conflict,
      open,
      isSolved: verdict === "unique",
    });
    this.findings.show({ ...found, marks: verdict === "none" ? found.marks : marks });
    this.exchange.show(found);
    if (verdict === "unique" && found.level) this.draft.suit(found.level);
    this.building.changed();
    this.use(this.editor.tool);
  }
}
