// The rows of Grade. The tab remembers their order, filter and ticks, and how far they were scrolled.
import { ask, at } from "./api.js";
import { LEVELS } from "./charts.js";
import { lookAt } from "./draft.js";
import { action, badge, h, sized, VERDICTS, worded } from "./ui.js";

/**
 * @typedef {object} Row What `grade_row` gives, in jobs/questions/grade_rows.py.
 * @property {string} key the id of its file, which changes with the content, and its place there
 * @property {string} source
 * @property {string | null} name
 * @property {string | null} size
 * @property {string} verdict
 * @property {string | null} level
 * @property {number | null} sets
 * @property {number | null} score
 * @property {string | null} hardest
 * @property {string | null} note
 *
 * @typedef {{ column: string, direction: number, filter: string, shown: number, scroll: number }} View
 * @typedef {string | number | null | undefined} Rank
 */

const BATCH = 60; // rows that are added as the end comes into view

/** @type {Record<string, [heading: string, rank: (row: Row, place: number) => Rank]>} */
const COLUMNS = {
  source: ["Source", (_, place) => place],
  size: ["Size", ({ size }) => size?.split("x").reduce((cells, side) => cells * Number(side), 1)],
  verdict: ["Verdict", ({ verdict }) => VERDICTS[verdict]],
  level: ["Level", ({ level }) => level && LEVELS.indexOf(level)],
  sets: ["Sets", ({ sets }) => sets],
  score: ["Score", ({ score }) => score],
  note: ["Hardest step, or what is wrong", ({ note, hardest }) => note ?? hardest],
};

/** @param {Row} row */
export const kindOf = ({ verdict, level }) => (verdict === "unique" && level) || verdict;

export class GradeTable {
  /** @type {Row[]} */
  rows = [];
  /** @type {Row[]} */
  listed = []; // those that pass the filter, in order
  /** @type {WeakMap<Row, HTMLTableRowElement>} */
  #drawn = new WeakMap();
  #body = h("tbody");
  #all = h("input", { type: "checkbox", onchange: () => this.tick(this.listed, this.#all.checked) });
  #heads = Object.entries(COLUMNS).map(([column, [heading]]) =>
    h(
      `th.of-${column}`,
      action(heading, () => this.sort(column), { class: "sort" }),
    ),
  );

  /**
   * @param {HTMLElement} main which scrolls
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(main, onChange, signal) {
    const { ticks = [], ...view } = JSON.parse(sessionStorage.getItem("grade") ?? "{}");
    /** @type {View} */
    this.view = { column: "source", direction: 1, filter: "", shown: BATCH, scroll: 0, ...view };
    /** @type {Set<string>} */
    this.ticks = new Set(ticks);
    this.main = main;
    this.onChange = onChange;
    const all = h("th", h("label", this.#all, h("span.unseen", "Select all")));
    this.end = h("div");
    this.box = h("div.grades", h("table", h("thead", h("tr", all, this.#heads)), this.#body), this.end);
    this.watcher = new IntersectionObserver((seen) => this.#extend(seen), { root: main, rootMargin: "100%" });
    const remember = () => {
      sessionStorage.setItem("grade", JSON.stringify({ ...this.view, scroll: main.scrollTop, ticks: [...this.ticks] }));
    };
    addEventListener("pagehide", remember, { signal });
    signal.addEventListener("abort", () => {
      remember();
      this.watcher.disconnect();
    });
  }

  get selected() {
    return this.listed.filter(({ key }) => this.ticks.has(key));
  }

  scrollBack() {
    this.main.scrollTop = this.view.scroll;
  }

  /** @param {Row[]} rows */
  show(rows) {
    const { view } = this;
    if (!rows.some((row) => kindOf(row) === view.filter)) view.filter = "";
    const ranked = rows.map((row, place) => ({ row, rank: COLUMNS[view.column][1](row, place) }));
    /** @type {(one: Rank, other: Rank) => number} Empty cells come last, whichever the direction. */
    const compare = (one, other) =>
      one == null || other == null
        ? +(one == null) - +(other == null)
        : view.direction * (+(one > other) - +(one < other));
    ranked.sort((one, other) => compare(one.rank, other.rank));
    this.rows = rows;
    this.listed = ranked.map(({ row }) => row).filter((row) => !view.filter || kindOf(row) === view.filter);
    this.#draw();
  }

  /** @param {string} column */
  sort(column) {
    this.#turnTo({ column, direction: column === this.view.column ? -this.view.direction : 1 });
  }

  /** @param {string} kind */
  filter(kind) {
    this.#turnTo({ filter: kind === this.view.filter ? "" : kind });
  }

  /**
   * The first rows come into view.
   * @param {Partial<View>} view
   */
  #turnTo(view) {
    Object.assign(this.view, view, { shown: BATCH });
    const hidden = this.#heads[0].getBoundingClientRect().top - this.box.getBoundingClientRect().top;
    if (hidden > 2) this.main.scrollTop -= hidden;
    this.show(this.rows);
  }

  /** @type {(rows: Row[], isTicked: boolean) => void} */
  tick(rows, isTicked) {
    for (const { key, size } of rows) this.ticks[isTicked && size ? "add" : "delete"](key);
    this.#draw();
  }

  /** @param {IntersectionObserverEntry[]} seen */
  #extend(seen) {
    if (!seen.at(-1)?.isIntersecting || this.view.shown >= this.listed.length) return;
    this.view.shown += BATCH;
    this.#draw();
  }

  /** A row that stays in its place is not touched, so it keeps the focus, and a click that has begun. */
  #draw() {
    const { column, direction, shown } = this.view;
    const wanted = this.listed.slice(0, shown).map((row) => this.#line(row));
    const staying = new Set(wanted);
    for (const line of [...this.#body.rows]) if (!staying.has(line)) line.remove();
    let next = this.#body.firstElementChild;
    for (const line of wanted) {
      if (line === next) next = line.nextElementSibling;
      else this.#body.insertBefore(line, next);
    }
    for (const head of this.#heads) {
      head.ariaSort = head.matches(`.of-${column}`) ? (direction > 0 ? "ascending" : "descending") : null;
    }
    const ticked = this.selected.length;
    this.#all.checked = ticked > 0 && ticked === this.listed.filter(({ size }) => size).length;
    this.box.hidden = !this.rows.length;
    this.watcher.unobserve(this.end); // so that it reports again if the end is still in view
    this.watcher.observe(this.end);
    this.onChange();
  }

  /** @param {Row} row */
  #line(row) {
    const line = this.#drawn.get(row) ?? this.#newLine(row);
    this.#drawn.set(row, line);
    Object.assign(line.querySelector("input") ?? {}, { checked: this.ticks.has(row.key) });
    return line;
  }

  /** @param {Row} row */
  #newLine(row) {
    const { key, source, name, size, verdict, level, sets, score, hardest, note } = row;
    const onchange = () => this.tick([row], !this.ticks.has(key));
    const look = async () => {
      const { grid } = await ask("GET", at("stack", ...key.split("/")));
      lookAt({ grid, title: name ?? source });
    };
    const link = size ? action(source, look, { class: "plain", title: "Look at it in Set" }) : source;
    return h(
      "tr",
      h("td", size && h("input", { type: "checkbox", "aria-label": `Select ${source}`, onchange })),
      h("td", link, name && h("span.hint", ` ${name}`)),
      h("td", sized(size)),
      h("td", { class: verdict !== "unique" && "unsound" }, VERDICTS[verdict]),
      h("td", badge(level)),
      h("td.number", sets),
      h("td.number", score?.toFixed(1)),
      h("td", note ? worded(note.replace(`${source}: `, "")) : hardest?.replaceAll("-", " ")),
    );
  }
}
