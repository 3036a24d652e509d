// Make, with a recipe open: the form, and beside it the pages that follow it.
import { ask, at, often, upload } from "./api.js";
import { offerDownload } from "./download.js";
import { RecipeForm } from "./form.js";
import { goTo } from "./home.js";
import { joined, same } from "./joining.js";
import { listOfPuzzles } from "./listing.js";
import { Pages } from "./pages.js";
import { cancel, withProgress } from "./progress.js";
import { showPuzzle } from "./puzzle.js";
import { Saver } from "./saver.js";
import {
  action,
  counted,
  filePicker,
  fill,
  h,
  labelOf,
  notice,
  primary,
  reporting,
  segments,
  toast,
  worded,
} from "./ui.js";
import { nextVolume } from "./volumes.js";

/**
 * @import { Clash, Key, Table } from "./joining.js"
 * @import { Report } from "./progress.js"
 * @typedef {{ key: Key, message: string, columns: object | null }} Fault
 *
 * @typedef {object} State The project as the server has it. `Standing`, in jobs/editing/project.py, explains most of it.
 * @property {Table} table
 * @property {string} stamp changes with the recipe or the pack
 * @property {Fault[]} faults
 * @property {string[]} notes on the recipe's files, such as the names of a class list
 * @property {number} wanted
 * @property {number} kept
 * @property {number} held
 * @property {boolean} is_made
 * @property {boolean} is_unfinished
 * @property {boolean} only_prints
 * @property {{ count?: number } | null} unknown
 * @property {Report | null} run
 * @property {boolean} [is_saved]
 */

const TYPING = 120; // milliseconds of rest before an edit is saved
const THINKING = 700; // and before other puzzles are made for it

/** @type {(main: HTMLElement, signal: AbortSignal, name: string) => Promise<void>} */
export async function openProject(main, signal, name) {
  const screen = new Project(name, await ask("GET", at("projects", name), undefined, signal), signal);
  fill(main, screen.box);
  screen.show();
  if (!screen.state.held || screen.state.is_unfinished) screen.makeIfDue(0);
  often(() => screen.catchUp(), signal);
}

/**
 * A message that opens with the recipe's key gets the label of its field, by way of the backquotes.
 * @param {Fault} fault
 */
function labelled(fault) {
  const message = fault.message.replace(/^\w+/, (word) => (word === fault.key.at(-1) ? `\`${word}\`` : word));
  return { ...fault, message };
}

class Project {
  /** @type {Fault[]} */
  printFaults = [];
  /** @type {{ of: string, work: AbortController } | null} */
  drawing = null;
  view = "pages";
  followed = ""; // the id of a run
  making = 0; // a timer
  saved = h("span.saved", { role: "status" }, "Saved");
  working = h("div");
  clashes = h("div", { "aria-live": "polite" });
  notices = h("div", { "aria-live": "polite" });
  list = h("div.listing", { hidden: true, tabindex: 0, role: "region", "aria-label": "Puzzles" });
  download = primary("Download…", () => this.offer());
  next = action("Next volume", () => this.goOn(), { title: "The same recipe, with none of these puzzles" });

  /**
   * @param {string} name
   * @param {State} state
   * @param {AbortSignal} signal
   */
  constructor(name, state, signal) {
    this.name = name;
    this.address = at("projects", name);
    this.state = state;
    this.signal = signal;
    this.saver = new Saver(() => this.save(), signal);
    /** @type {any} */
    this.form = new RecipeForm(() => this.edited());
    this.form.show(structuredClone(state.table), state.only_prints);
    this.pages = new Pages(name, (/** @type {number} */ number) => this.open(number), signal);
    signal.addEventListener("abort", () => this.stopDrawing());
    const views = segments("Show", Object.entries({ pages: "Pages", list: "Puzzles" }), (view) => this.turnTo(view));
    const advice = h("span.hint.grow", "Click a puzzle to play or swap it.");
    const tools = h("div.bar", views, this.pages.jump, advice, this.next, this.download);
    const head = h("div.bar", h("a.back", { href: "#make" }, "← All work"), h("h1", `${name}.toml`), this.saved);
    const desk = h("div.desk", tools, this.working, this.clashes, this.notices, this.pages.box, this.list);
    this.box = h("div.project", h("div.side", head, this.form.box), desk);
  }

  edited() {
    this.saved.textContent = "Saving…";
    clearTimeout(this.making);
    this.stopDrawing();
    this.saver.soon(document.activeElement?.matches("select, button, [type=checkbox]") ? 0 : TYPING);
  }

  /** The server takes the form's table only if no other tab has changed its own. Else the two are joined, and sent. */
  async save() {
    const [base, table] = [this.state.table, structuredClone(this.form.table)];
    try {
      this.state = await ask("PUT", this.address, { base, table });
    } catch (error) {
      this.saved.textContent = "Not saved";
      throw error;
    }
    const { is_saved, is_made, only_prints, run } = this.state;
    /** @type {Clash[]} */
    const clashes = [];
    const both = joined([is_saved ? table : base, this.form.table, this.state.table], clashes);
    if (!same(both, this.form.table)) this.form.show(structuredClone(both), only_prints);
    for (const shown of clashes.map((clash) => this.clashNotice(clash))) {
      if (![...this.clashes.children].some((one) => one.textContent === shown.textContent)) this.clashes.append(shown);
    }
    if (!same(both, this.state.table)) return this.saver.soon(0);
    if (this.signal.aborted) return;
    this.show();
    if (is_saved && is_made && run?.state === "running") await cancel(run); // its edit was taken back
    if (is_saved) this.makeIfDue(THINKING);
  }

  /** A save with no change only brings the server's state. */
  refresh() {
    this.saver.isDue = true;
    return this.saver.now();
  }

  /** With what another tab has done. */
  async catchUp() {
    const { stamp, run } = await ask("GET", `${this.address}/stamp`, undefined, this.signal);
    if (stamp !== this.state.stamp || run?.id !== this.state.run?.id) await this.refresh();
  }

  /** @param {Clash} clash */
  clashNotice({ key, isJoined, theirs }) {
    const what = String(key) === "section" ? "the chapters" : h("em", labelOf(String(key.at(-1))));
    const change = typeof theirs === "string" ? [" to “", theirs, "”"] : " too";
    const takeTheirs = () => {
      shown.remove();
      this.form.set(key, theirs);
      this.form.show();
    };
    const dismiss = action(isJoined ? "Dismiss" : "Keep this tab’s", () => shown.remove());
    const shown = isJoined
      ? notice("news", ["Another tab changed ", what, " too. It now has the lines of both."], dismiss)
      : notice(
          "bad",
          ["Another tab changed ", what, change, ". This tab’s change has taken its place."],
          action("Use the other tab’s", takeTheirs),
          dismiss,
        );
    return shown;
  }

  show() {
    const { run, faults } = this.state;
    this.saved.textContent = "Saved";
    if (run?.state === "running") reporting(() => this.follow(run))();
    this.tell();
    if (!faults.length) reporting(() => this.redraw())();
  }

  /**
   * Puzzles are made unasked only if the last run was not cancelled.
   * @param {number} delay in milliseconds
   */
  makeIfDue(delay) {
    const { faults, is_made, is_unfinished, unknown, run } = this.state;
    const isBegun = is_unfinished && (run?.state === "running" || run?.state === "cancelled");
    if (faults.length || is_made || unknown || isBegun || this.saver.isDue) return;
    const make = reporting(() => this.signal.aborted || this.make());
    this.making = setTimeout(make, delay);
    fill(this.notices, this.fileNotes());
  }

  async make() {
    await this.saver.now();
    await this.follow(await ask("POST", `${this.address}/run`));
  }

  /** @param {Report} run */
  async follow(run) {
    if (this.followed === run.id) return;
    this.followed = run.id;
    this.state.run = run;
    this.tell();
    await withProgress(this.working, "Making the puzzles", run, this.signal);
    if (this.followed === run.id) await this.refresh();
  }

  /** Faults go to their fields, and all else above the pages. */
  tell() {
    const { faults, is_made, only_prints } = this.state;
    const all = (faults.length ? faults : this.printFaults).map(labelled);
    fill(this.notices, this.faultNotices(all), this.fileNotes(), !faults.length && this.runNotices());
    this.download.disabled = !is_made;
    this.next.disabled = !is_made || only_prints;
    this.pages.box.classList.toggle("stale", !is_made || all.length > 0);
  }

  /** @param {Fault[]} faults */
  faultNotices(faults) {
    /** @type {Fault[]} */
    const homeless = this.form.showFaults(faults);
    const drop = (/** @type {Key} */ key) => action(`Remove “${key.at(-1)}”`, () => this.set(key, undefined));
    const find = () => this.form.box.querySelector(".fault:not(:empty)").scrollIntoView({ block: "center" });
    const placed = faults.find((fault) => !homeless.includes(fault));
    return [
      homeless.map(({ key, message }) => notice("bad", worded(message), key.length > 0 && drop(key))),
      placed &&
        notice(
          "bad",
          worded(placed.message),
          placed.columns ? this.form.columnChoice(placed) : action("Show me", find),
        ),
    ];
  }

  fileNotes() {
    return this.state.notes.map((text) => notice("news", worded(text)));
  }

  runNotices() {
    const { is_made, is_unfinished, kept, held, wanted, unknown, run } = this.state;
    if (unknown) return this.unknownNotice(unknown.count ?? 0);
    /** @type {string[]} */
    const warnings = run?.state === "done" ? run.result : [];
    const notices = warnings.map((text) => notice("news", worded(text)));
    if (is_made || run?.state === "running") return notices;
    const make = primary(is_unfinished ? "Go on" : "Make the puzzles", () => this.make());
    if (run?.error) return notice("bad", worded(run.error), make);
    if (is_unfinished) return notice("news", "The run is unfinished. What it has made is kept.", make);
    const loss = kept < held && ` It puts ${counted(held - kept, "puzzle")} aside; undo the change to get them back.`;
    return [notice("news", [`The recipe asks for ${counted(wanted - kept, "new puzzle")}.`, loss], make), notices];
  }

  /**
   * The pack was made to exclude puzzles that the folder does not hold.
   * @param {number} count of those
   */
  unknownNotice(count) {
    const take = async (/** @type {File[]} */ files) => {
      const paths = [];
      for (const file of files) paths.push((await upload("files", file)).path);
      if (await ask("POST", `${this.address}/excludes`, { paths })) this.set(["exclude"], paths);
      else
        toast(
          "These are not the puzzles that this pack avoids. If it avoids several packs, choose them together.",
          "bad",
        );
    };
    const text = `This pack avoids ${counted(count, "puzzle")} of an earlier one. New puzzles could repeat those, unless you give it.`;
    const without = action("Go on without it", () => this.set(["exclude"], []));
    return notice("news", text, filePicker("Choose that pack…", take), without);
  }

  /** @type {(key: Key, value: unknown) => void} */
  set(key, value) {
    this.form.set(key, value);
    this.form.show();
  }

  stopDrawing() {
    this.drawing?.work.abort();
    this.drawing = null;
  }

  async redraw() {
    const drawing = { of: this.state.stamp + this.view, work: new AbortController() };
    if (this.drawing?.of === drawing.of) return;
    this.stopDrawing();
    this.drawing = drawing;
    this.pages.box.classList.add("busy");
    try {
      await (this.view === "list" ? this.showList(drawing.work.signal) : this.showPages(drawing.work.signal));
    } finally {
      if (this.drawing === drawing) this.drawing = null;
      if (!this.drawing) this.pages.box.classList.remove("busy");
    }
  }

  /**
   * The first answer is quick. If walkthroughs are left to lay out, each further one has more of them.
   * @param {AbortSignal} signal
   */
  async showPages(signal) {
    for (;;) {
      const planned = await ask("GET", `${this.address}/pages`, undefined, signal);
      if (!same(planned.faults, this.printFaults)) {
        this.printFaults = planned.faults;
        this.tell();
      }
      if (planned.faults.length) return;
      this.pages.box.classList.remove("busy");
      await this.pages.show(planned);
      if (planned.isWhole) return;
    }
  }

  /** @param {AbortSignal} signal */
  async showList(signal) {
    const puzzles = await ask("GET", `${this.address}/puzzles`, undefined, signal);
    fill(
      this.list,
      listOfPuzzles(puzzles, (number) => this.open(number)),
    );
  }

  /** @param {string} view */
  turnTo(view) {
    this.view = view;
    this.list.hidden = view !== "list";
    this.pages.box.hidden = view === "list";
    this.pages.jump.hidden = view === "list";
    return this.redraw();
  }

  /** @param {number} number */
  open(number) {
    return showPuzzle(`${this.address}/puzzles`, number, this.state.held, () => this.refresh());
  }

  async offer() {
    await this.refresh();
    offerDownload(this.name, this.form.isCalendar ? "date" : "number");
  }

  async goOn() {
    await this.saver.now();
    goTo(await nextVolume(this.name, this.state.table));
  }
}
