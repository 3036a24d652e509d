// Make, with a recipe open: the form, and beside it the pages that follow it.
import { ask, at, often } from "./api.js";
import { scoreChart } from "./charts.js";
import { RecipeForm } from "./form.js";
import { offerOutputs } from "./outputs.js";
import { Pages } from "./pages.js";
import { showPuzzle } from "./puzzle.js";
import { action, badge, counted, fill, h, primary, reporting, Saver, segments, sized, withProgress, worded } from "./ui.js";

const TYPING = 120; // milliseconds of rest before an edit is saved
const THINKING = 700; // and before other puzzles are made for it
const LISTED = 1000;

const inOrder = (_, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value);
const same = (one, other) => JSON.stringify(one, inOrder) === JSON.stringify(other, inOrder);

export async function openProject(main, signal, name) {
  const screen = new Project(name, signal);
  const state = await ask("GET", screen.address(), undefined, signal);
  fill(main, screen.box);
  screen.take(state, null);
  if (!state.held || state.is_unfinished) screen.makeIfDue(0);
  often(() => screen.catchUp(), signal);
}

class Project {
  constructor(name, signal) {
    Object.assign(this, { name, signal, printFaults: [], view: "pages" });
    this.saver = new Saver(() => this.save(), signal);
    signal.addEventListener("abort", () => this.drawing?.abort());
    this.form = new RecipeForm(() => this.edited());
    this.pages = new Pages(name, (number) => this.open(number), signal);
    [this.saved, this.working, this.notice] = [h("span.saved", { role: "status" }, "Saved"), h("div"), h("div", { "aria-live": "polite" })];
    this.list = h("div.listing", { hidden: true, tabindex: 0, role: "region", "aria-label": "Puzzles" });
    this.download = primary("Download…", () => this.offer());
    const views = segments("Show", [["pages", "Pages"], ["list", "Puzzles"]], (view) => this.turnTo(view));
    this.box = h("div.project",
      h("div.side", h("div.bar", h("a.back", { href: "#make" }, "← All work"), h("h1", `${name}.toml`), this.saved), this.form.box),
      h("div.desk", h("div.bar", views, this.pages.jump, h("span.hint.grow", "Click a puzzle to play it, read its solution or swap it."), this.download), this.working, this.notice, this.pages.box, this.list));
  }

  address(...parts) {
    return at("projects", this.name, ...parts);
  }

  edited() {
    this.saved.textContent = "Saving…";
    clearTimeout(this.making);
    this.saver.soon(document.activeElement.matches("select, button, [type=checkbox]") ? 0 : TYPING);
  }

  async save() {
    const table = structuredClone(this.form.table);
    try {
      this.take(await ask("PUT", this.address(), { base: this.base, table }), table);
    } catch (error) {
      this.saved.textContent = "Not saved";
      if (error.key?.[0] === "section") this.take(await ask("GET", this.address()), this.form.table);
      throw error;
    }
    const { is_made, run } = this.state;
    if (is_made && run?.state === "running") await ask("DELETE", at("tasks", run.id)); // its edit was taken back
    this.makeIfDue(THINKING);
  }

  // `sent` is the table that this state answers. If the form has moved on, its next save brings the two together.
  take(state, sent) {
    if (this.signal.aborted) return;
    const isAhead = sent && !same(sent, this.form.table);
    if (!isAhead && !same(state.table, this.form.table)) this.form.show(structuredClone(state.table), state.only_prints);
    this.base = isAhead ? sent : state.table;
    if (!isAhead) this.saved.textContent = "Saved";
    this.state = state;
    if (state.run?.state === "running") reporting(() => this.follow(state.run))();
    this.tell();
    if (!state.faults.length) reporting(() => this.redraw())();
  }

  async refresh() {
    await this.saver.now();
    const before = this.base;
    const state = await ask("GET", this.address(), undefined, this.signal);
    if (!this.saver.isDue && !this.saver.busy && before === this.base) this.take(state, this.form.table);
    else if (!this.saver.isDue) await this.refresh();
  }

  // With what another tab has done.
  async catchUp() {
    const { stamp, run } = await ask("GET", this.address("stamp"), undefined, this.signal);
    if (stamp !== this.state.stamp || run?.id !== this.state.run?.id) await this.refresh();
  }

  // Puzzles are made unasked only if the last run was not cancelled.
  makeIfDue(delay) {
    const { faults, is_made, is_unfinished, run } = this.state;
    const isUnderWay = run?.state === "running" && is_unfinished;
    const isHeldBack = run?.state === "cancelled" && is_unfinished;
    if (faults.length || is_made || isUnderWay || isHeldBack || this.saver.isDue || this.signal.aborted) return;
    this.making = setTimeout(reporting(() => this.make()), delay);
    fill(this.notice, this.fileNotes());
  }

  // What the recipe's files gave, such as the names of a class list.
  fileNotes() {
    return this.state.notes.map((text) => h("div.notice.news", h("p", worded(text))));
  }

  async make() {
    await this.saver.now();
    await this.follow(await ask("POST", this.address("run")));
  }

  async follow(run) {
    if (this.followed === run.id) return;
    [this.followed, this.state.run] = [run.id, run];
    this.tell();
    await withProgress(this.working, "Making the puzzles", run, this.signal);
    if (this.followed === run.id) await this.refresh();
  }

  // Faults go to their fields, and what is left above the pages.
  tell() {
    const { faults, is_made, is_unfinished, kept, held, wanted, run } = this.state;
    const all = faults.length ? faults : this.printFaults;
    const homeless = this.form.showFaults(all);
    const note = (kind, ...children) => h(`div.notice.${kind}`, children);
    const drop = (key) => action(`Remove “${key.at(-1)}”`, () => [this.form.set(key, undefined), this.form.show()]);
    const find = action("Show me", () => this.form.box.querySelector(".fault:not(:empty)").scrollIntoView({ block: "center" }));
    const notes = homeless.map(({ key, message }) => note("bad", h("p", worded(message)), key.length > 0 && drop(key)));
    const placed = all.find((fault) => !homeless.includes(fault));
    if (placed) notes.push(note("bad", h("p", worded(placed.message)), placed.columns ? this.form.columnChoice(placed) : find));
    notes.push(...this.fileNotes());
    if (!faults.length && !is_made && run?.state !== "running") {
      const loss = kept < held && ` It puts ${counted(held - kept, "puzzle")} aside; undo the change to get them back.`;
      const text = run?.state === "failed" ? worded(run.error) : is_unfinished ? "The run is unfinished. What it has made is kept." : [`The recipe asks for ${counted(wanted - kept, "new puzzle")}.`, loss];
      notes.push(note(run?.state === "failed" ? "bad" : "news", h("p", text), primary(is_unfinished ? "Go on" : "Make the puzzles", () => this.make())));
    }
    if (!faults.length && run?.state === "done") notes.push(...run.result.map((text) => note("news", h("p", worded(text)))));
    fill(this.notice, notes);
    this.download.disabled = !is_made;
    this.pages.box.classList.toggle("stale", !is_made || all.length > 0);
  }

  // A newer state withdraws the request for an older one, which may be slow: one with every solve illustrated is.
  async redraw() {
    if (this.drawing && this.drawnFor === this.state.stamp + this.view) return;
    this.drawing?.abort();
    const own = (this.drawing = new AbortController());
    const { signal } = own;
    this.drawnFor = this.state.stamp + this.view;
    this.pages.box.classList.add("busy");
    try {
      if (this.view === "list") await this.showList(signal);
      else this.showPages(await ask("GET", this.address("pages"), undefined, signal));
    } finally {
      if (this.drawing === own) this.drawing = null;
      this.pages.box.classList.toggle("busy", Boolean(this.drawing));
    }
  }

  showPages(planned) {
    if (!planned.faults.length) this.pages.show(planned);
    if (same(planned.faults, this.printFaults)) return;
    this.printFaults = planned.faults;
    this.tell();
  }

  async showList(signal) {
    const puzzles = await ask("GET", this.address("puzzles"), undefined, signal);
    const row = ({ section, date, size, level, sets, score }, index) =>
      h("tr", h("th", { scope: "row" }, action(`Puzzle ${index + 1}`, () => this.open(index + 1), { class: "plain" })), h("td", date ?? section), h("td", sized(size)), h("td", badge(level)), h("td.number", sets), h("td.number", score.toFixed(1)));
    const heads = ["Number", puzzles[0]?.date ? "Date" : "Chapter", "Size", "Level"].map((text) => h("th", text));
    const table = h("table", h("thead", h("tr", heads, h("th.number", "Sets"), h("th.number", "Score"))), h("tbody", puzzles.slice(0, LISTED).map(row)));
    fill(this.list, puzzles.length > 0 && [scoreChart(puzzles), h("div.card.flush", table)], puzzles.length > LISTED && h("p.hint", `The first ${LISTED} of ${counted(puzzles.length, "puzzle")}.`));
  }

  turnTo(view) {
    [this.view, this.list.hidden, this.pages.box.hidden, this.pages.jump.hidden] = [view, view !== "list", view === "list", view === "list"];
    return this.redraw();
  }

  open(number) {
    return showPuzzle(this.address("puzzles"), number, this.state.held, () => this.refresh());
  }

  async offer() {
    await this.refresh();
    const { name } = this;
    const quoted = (file) => (/^[\w.-]+$/.test(file) ? file : `'${file.replaceAll("'", "'\\''")}'`);
    const command = h("code", `hitori export ${quoted(`${name}.json`)} --recipe ${quoted(`${name}.toml`)} --out copy.pdf`);
    const recipe = h("div.aside", h("a.button", { href: `api/${this.address("recipe")}`, download: "" }, "The recipe"), h("p.hint", "In the working folder, this gives the same bytes: ", command));
    const [apart, by] = [h("input", { type: "checkbox" }), this.form.isCalendar ? "date" : "number"];
    const choice = h("label.inline", apart, `A file for each puzzle, named by its ${by}`);
    offerOutputs("Download", (extension) => ask("POST", this.address("outputs"), { extension, series: apart.checked ? by : "" }), choice, recipe);
  }
}
