// Grade: a stack of files, a row for each puzzle, the spread, and what to do with a selection.
import { ask, at, often, upload } from "./api.js";
import { LEVELS, spreadChart } from "./charts.js";
import { GradeTable, kindOf } from "./grade-table.js";
import { goTo } from "./home.js";
import { offerOutputs } from "./outputs.js";
import { resultOf, withProgress } from "./progress.js";
import { remove } from "./removal.js";
import {
  action,
  capital,
  counted,
  filePicker,
  fill,
  h,
  icon,
  notice,
  primary,
  reporting,
  takeDrops,
  VERDICTS,
  worded,
} from "./ui.js";

/**
 * @import { Row } from "./grade-table.js"
 * @import { Report } from "./progress.js"
 * @typedef {{ id: string, name: string, total: number | null, rows: Row[] }} Stacked A file, with its rows so far.
 */

/**
 * They are kept from one visit to the next, so that only new rows are fetched.
 * @type {Stacked[]}
 */
let files = [];

/** @param {Stacked} file */
const isGraded = ({ total, rows }) => total !== null && rows.length >= total;

/** @type {(main: HTMLElement, signal: AbortSignal) => Promise<void>} */
export async function openStack(main, signal) {
  const screen = new Stack(main, signal);
  fill(main, screen.box);
  await screen.fetch();
  screen.table.scrollBack();
  often(async () => screen.watching || screen.load(), signal);
  await screen.load();
}

class Stack {
  /** @type {AbortController | null} */
  watching = null;
  shown = { files: "", rows: "" }; // what the screen was drawn for
  files = h("ul.files");
  working = h("div");
  proving = h("div");
  summary = h("div.summary");
  selection = h("span.grow", { role: "status" });
  exporting = action("Export…", () => this.export());
  printing = action("Lay out and print", () => this.print());

  /**
   * @param {HTMLElement} main
   * @param {AbortSignal} signal
   */
  constructor(main, signal) {
    this.signal = signal;
    this.table = new GradeTable(main, () => this.drawTools(), signal);
    const csv = h("a.button", { href: "api/stack/grades.csv", download: "grades.csv" }, "Download the CSV");
    this.tools = h("div.bar.wrap", this.selection, this.exporting, this.printing, csv);
    const pinned = h("div.pinned", this.working, this.proving, this.tools);
    this.box = h(
      "div.column",
      h("h1", "Grade a stack"),
      this.inlet(),
      this.files,
      this.summary,
      pinned,
      this.table.box,
    );
    new ResizeObserver(() => this.box.style.setProperty("--pinned", `${pinned.offsetHeight}px`)).observe(pinned);
    signal.addEventListener("abort", () => this.watching?.abort());
  }

  inlet() {
    const placeholder = "Paste rows of numbers, puzz.link links, game IDs or JSON";
    const text = h("textarea", { rows: 4, spellcheck: "false", "aria-label": "Puzzles to grade", placeholder });
    const add = async (/** @type {File[]} */ given) => {
      for (const file of given) await reporting(() => upload("stacks", file))();
      reporting(() => this.load(true))();
    };
    const paste = async () => {
      if (text.value.trim()) await add([new File([text.value], "pasted.txt")]);
      text.value = "";
    };
    const advice = h("span.hint", "Or drop files here: text, spreadsheets, packs, saved games.");
    const buttons = h("div.inline.wrap", primary("Grade the text", paste), filePicker("Choose files…", add), advice);
    const inlet = h("div.drop.inlet", text, buttons);
    takeDrops(inlet, add, this.signal);
    return inlet;
  }

  /**
   * Takes the files, and the rows that are new.
   * @returns {Promise<Report | null>} that of the latest run
   */
  async fetch() {
    const known = new Map(files.map(({ id, rows }) => [id, rows]));
    const have = Object.fromEntries(files.map(({ id, rows }) => [id, rows.length]));
    const before = files;
    const answer = await ask("POST", "stack", { have }, this.signal);
    if (files !== before) return this.fetch(); // another answer came in between
    files = answer.files.map((/** @type {Stacked} */ { id, rows, ...file }) => {
      const old = known.get(id) ?? [];
      return { ...file, id, rows: old.concat(rows.map((row, at) => ({ ...row, key: `${id}/${old.length + at}` }))) };
    });
    this.draw();
    return answer.run;
  }

  /**
   * What is not graded yet is graded. After a run that was cancelled, only if that `isAsked` for.
   * @param {boolean} isAsked
   */
  async load(isAsked = false) {
    this.watching?.abort();
    const watching = new AbortController();
    this.watching = watching;
    try {
      let run = await this.fetch();
      for (let asked = isAsked; !files.every(isGraded); asked = false) {
        watching.signal.throwIfAborted();
        if (!asked && (run?.state === "cancelled" || run?.state === "failed")) return this.offerToGoOn(run);
        const report = !asked && run?.state === "running" ? run : await ask("POST", "stack/run");
        await withProgress(this.working, "Grading", report, watching.signal, this.advance);
        run = await this.fetch();
      }
      this.working.replaceChildren();
    } finally {
      if (this.watching === watching) this.watching = null;
    }
  }

  isFetching = false;
  advance = reporting(async () => {
    if (this.isFetching) return;
    this.isFetching = true;
    await this.fetch().finally(() => {
      this.isFetching = false;
    });
  });

  /** @param {Report} run */
  offerToGoOn({ error }) {
    if (this.working.querySelector(".notice")) return;
    const goOn = primary("Go on", () => this.load(true));
    fill(this.working, notice("news", error ? worded(error) : "Some puzzles are not graded yet.", goOn));
  }

  draw() {
    const shown = {
      files: String(files.map(({ id, total }) => [id, total])),
      rows: String(files.map(({ id, rows }) => [id, rows.length])),
    };
    if (shown.files !== this.shown.files)
      fill(
        this.files,
        files.map((file) => this.chip(file)),
      );
    if (shown.rows !== this.shown.rows || !files.length) {
      this.table.show(files.flatMap(({ rows }) => rows));
      this.drawSummary();
    }
    this.shown = shown;
  }

  /** @param {Stacked} file */
  chip({ name, total }) {
    const drop = () => remove(at("stack", name), name, () => void reporting(() => this.load())());
    return h("li", name, h("span.hint", total?.toLocaleString("en")), icon("×", `Remove ${name}`, drop));
  }

  /** @type {Map<string, HTMLButtonElement>} */
  bars = new Map(); // they stay while rows come in, so that they can be clicked
  count = h("h2.grow");
  tally = h("section.card.tally", h("div.bar", this.count, h("span.hint", "Click to show only those")));

  drawSummary() {
    const { rows, view } = this.table;
    /** @type {Map<string, number>} */
    const counts = new Map([...LEVELS, ...Object.keys(VERDICTS)].map((kind) => [kind, 0]));
    for (const row of rows) counts.set(kindOf(row), (counts.get(kindOf(row)) ?? 0) + 1);
    const top = Math.max(1, ...counts.values());
    for (const [kind, count] of counts) {
      const bar = this.bars.get(kind) ?? this.addBar(kind);
      Object.assign(bar, { disabled: !count, hidden: !count && kind in VERDICTS });
      bar.setAttribute("aria-pressed", String(view.filter === kind));
      bar.style.setProperty("--share", `${(100 * count) / top}%`);
      bar.children[2].textContent = count.toLocaleString("en");
    }
    this.count.textContent = counted(rows.length, "puzzle");
    const rated = rows.filter((row) => LEVELS.includes(kindOf(row)));
    if (!this.tally.isConnected) this.summary.append(this.tally);
    this.summary.querySelector(".chart")?.remove();
    if (rated.length) this.summary.append(spreadChart(rated));
    this.summary.hidden = !rows.length;
  }

  /** @param {string} kind */
  addBar(kind) {
    const onclick = () => {
      this.table.filter(kind);
      this.drawSummary();
    };
    const parts = [h("span", VERDICTS[kind] ?? capital(kind)), h("span", h(`i.${kind}`)), h("span.number")];
    const bar = this.tally.appendChild(h("button", { onclick }, parts));
    this.bars.set(kind, bar);
    return bar;
  }

  drawTools() {
    const { rows, selected, ticks } = this.table;
    const unsound = selected.filter(({ verdict }) => verdict !== "unique");
    const drop = () => this.table.tick(unsound, false);
    const hidden = rows.filter(({ key }) => ticks.has(key)).length - selected.length;
    fill(
      this.selection,
      selected.length ? `${selected.length.toLocaleString("en")} selected` : "Select rows to export or print them.",
      hidden > 0 && h("span.hint", `${hidden.toLocaleString("en")} more ticked outside the filter`),
      unsound.length > 0 && action(`Leave out the ${unsound.length} that cannot be printed`, drop, { class: "plain" }),
    );
    this.tools.hidden = !rows.length;
    this.exporting.disabled = !selected.length;
    this.printing.disabled = !selected.length || unsound.length > 0;
  }

  /** As the server knows them: each a file's id, and a place in it. */
  get selected() {
    return this.table.selected.map(({ key }) => key.split("/")).map(([id, index]) => [id, Number(index)]);
  }

  export() {
    const rows = this.selected;
    const start = (/** @type {string} */ extension) => ask("POST", "stack/outputs", { rows, extension });
    offerOutputs(`Export ${counted(rows.length, "puzzle")}`, start);
  }

  async print() {
    goTo(await resultOf(this.proving, "Proving", ask("POST", "stack/project", { rows: this.selected }), this.signal));
  }
}
