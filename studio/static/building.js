// Help with building a draft: a few next twins to choose from, or all the rest filled in.
import { about, ask, isAbort } from "./api.js";
import { LEVELS } from "./charts.js";
import { inRows } from "./draft.js";
import { hardestOf } from "./findings.js";
import { resultOf } from "./progress.js";
import { action, badge, capital, counted, fill, h, options, primary, reporting, worded } from "./ui.js";

/**
 * @import { Draft } from "./draft.js"
 * @import { Editor } from "./editor.js"
 * @import { Found, Step } from "./findings.js"
 *
 * @typedef {object} Suggestion
 * @property {number[][]} twins each a cell and its number
 * @property {Step} idea the hardest of the steps that decide more cells
 * @property {number} shaded how many more
 */

const OFFERED = 3; // suggestions
/** @type {string[]} */
const SYMMETRIES = about.fields.section.find((/** @type {{ name: string }} */ one) => one.name === "symmetry").choices;

/**
 * The few to offer: the best of each idea, before a second of any.
 * @param {Suggestion[]} ranked
 */
function varied(ranked) {
  const firsts = ranked.filter((one) => one === ranked.find(({ idea }) => idea.idea === one.idea.idea));
  return [...new Set([...firsts, ...ranked])].slice(0, OFFERED);
}

export class Building {
  /** @type {{ work: AbortController, again: () => Promise<void>, isFilling: boolean } | null} */
  running = null;
  isOffering = false;
  asked = { grid: "", wish: "" };
  outcome = h("div.outcome", { "aria-live": "polite" });
  advice = h("p.hint");
  suggesting = action("Suggest", () => this.suggest(), { title: "A few next twins near the cursor" });
  filling = primary("Fill in", () => this.fillIn());
  clearing = action("Clear the filled-in", () => this.clear(), { class: "plain" });

  /**
   * @param {Draft} draft
   * @param {Editor} editor
   * @param {AbortSignal} signal
   */
  constructor(draft, editor, signal) {
    this.draft = draft;
    this.editor = editor;
    this.aim = this.choice("aim", LEVELS);
    this.symmetry = this.choice("symmetry", ["", ...SYMMETRIES]);
    const fields = Object.entries({ Level: this.aim, Symmetry: this.symmetry });
    const labelled = fields.map(([label, list]) => h("label.field", h("span.name", label), list));
    const buttons = h("div.inline", this.suggesting, this.filling, h("span.grow"), this.clearing);
    this.box = h("section.card", h("h2", "Build on it"), h("div.fields", labelled), buttons, this.advice, this.outcome);
    signal.addEventListener("abort", () => this.running?.work.abort());
  }

  /** @type {(key: string, values: string[]) => HTMLSelectElement} */
  choice(key, values) {
    const onchange = () => this.draft.change({ [key]: list.value });
    const list = h("select", { onchange }, options(values.map((one) => [one, capital(one || "none")])));
    return list;
  }

  /** After another level or symmetry, work begins again. After a change to the grid it stops, and says so. */
  changed() {
    const { draft, running, isOffering } = this;
    const { aim, symmetry } = draft.state;
    const [hasBlanks, hasFilled] = [draft.numbers.includes(null), draft.cells.some(({ role }) => role === "filled")];
    [this.aim.value, this.symmetry.value] = [aim, symmetry];
    this.suggesting.disabled = !hasBlanks;
    this.filling.disabled = !hasBlanks && !hasFilled;
    this.clearing.hidden = !hasFilled;
    this.advice.textContent = this.filling.disabled
      ? "Every number is yours, and stays. Clear some cells to have them filled in."
      : "Your numbers and your picture always stay.";
    const [before, now] = [this.asked, { grid: JSON.stringify([draft.grid, draft.picture]), wish: aim + symmetry }];
    this.asked = now;
    if (before.grid === now.grid && before.wish === now.wish) return;
    this.stop();
    const again = running?.again ?? (isOffering && (() => this.suggest()));
    if (before.grid === now.grid && again) reporting(again)();
    else if (running?.isFilling) fill(this.outcome, h("p.fault", "Filling in has stopped, because the grid changed."));
  }

  stop() {
    this.running?.work.abort();
    this.running = null;
    if (this.isOffering) this.editor.draw({ proposed: [] });
    this.isOffering = false;
    this.outcome.replaceChildren();
  }

  /**
   * The result of a task on these numbers and the wishes. A refusal is shown, and gives none.
   * @param {"fill" | "suggest"} verb
   * @param {(number | null)[]} numbers
   * @param {object} more of the request
   * @param {(result: any, signal: AbortSignal) => any} finish the page's own share of the work
   */
  async run(verb, numbers, more = {}, finish = (result) => result) {
    const { picture, state } = this.draft;
    const wish = {
      given: inRows(numbers, state.columns),
      shading: picture,
      symmetry: state.symmetry,
      level: state.aim,
    };
    const isFilling = verb === "fill";
    const running = {
      work: new AbortController(),
      again: () => (isFilling ? this.fillIn() : this.suggest()),
      isFilling,
    };
    this.stop();
    this.running = running;
    try {
      const started = ask("POST", `grid/${verb}`, { wish, ...more });
      const { signal } = running.work;
      const answer = await resultOf(this.outcome, isFilling ? "Filling in" : "Looking", started, signal);
      const result = await finish(answer, signal);
      return this.running === running ? result : null;
    } catch (error) {
      const isShown = error instanceof Error && !isAbort(error) && this.running === running;
      if (isShown) fill(this.outcome, h("p.fault", worded(error.message)));
    } finally {
      if (this.running === running) this.running = null;
    }
  }

  async fillIn() {
    const own = this.draft.cells.map(({ number, role }) => (role === "filled" ? null : (number ?? null)));
    /** @type {{ grid: number[][], warnings: string[] } | null} */
    const made = await this.run("fill", own);
    if (!made) return;
    const numbers = [...made.grid.flat().entries()].filter(([cell]) => own[cell] === null);
    this.draft.edit(numbers.map(([cell, number]) => [cell, { number, role: "filled" }]));
    fill(
      this.outcome,
      made.warnings.map((text) => h("p.hint", worded(text))),
    );
  }

  clear() {
    const filled = this.draft.where(({ role }) => role === "filled");
    this.draft.edit(filled.map((cell) => [cell, { number: undefined, role: undefined }]));
  }

  async suggest() {
    const { numbers, state } = this.draft;
    const { cursor } = this.editor.board;
    /** @type {Suggestion[] | null} */
    const all = await this.run("suggest", numbers, { cursor }, (found, signal) => this.weighed(found, signal));
    if (!all) return;
    const [useful, ofTheLevel] = [all.filter(({ idea }) => idea), all.filter(({ idea }) => idea?.level === state.aim)];
    const lack = `No ${state.aim} idea fits near the cursor. ${useful.length ? "These lead on:" : "Try elsewhere, or fill in."}`;
    const offers = varied(ofTheLevel.length ? ofTheLevel : useful).map((one) => this.offer(one));
    this.isOffering = true;
    fill(this.outcome, !ofTheLevel.length && h("p", lack), offers);
    offers[0]?.focus();
  }

  /**
   * What each set of twins would add to the draft.
   * @param {number[][][]} found
   * @param {AbortSignal} signal
   * @returns {Promise<Suggestion[]>}
   */
  async weighed(found, signal) {
    /** @type {(twins: number[][]) => Promise<Found>} */
    const examined = (twins) => {
      const { numbers, state } = this.draft;
      for (const [cell, number] of twins) numbers[cell] = number;
      return ask("POST", "grid/examine", { grid: inRows(numbers, state.columns), with_steps: true }, signal);
    };
    signal.throwIfAborted();
    fill(this.outcome, h("p.hint", "Weighing the ideas…"));
    const [before, ...after] = await Promise.all([[], ...found].map(examined));
    return after.map(({ steps, marks, verdict }, place) => {
      const isNew = (/** @type {number} */ cell) => marks[cell] === "#" && before.marks[cell] !== "#";
      const fresh = verdict === "none" ? [] : steps.filter(({ cells }) => cells.some(isNew));
      return { twins: found[place], idea: hardestOf(fresh), shaded: [...marks].filter((_, at) => isNew(at)).length };
    });
  }

  /**
   * Its numbers are shown on the grid while it has the pointer or the focus.
   * @param {Suggestion} suggestion
   */
  offer({ twins, idea, shaded }) {
    const show = () => this.editor.draw({ proposed: twins });
    const onclick = () => {
      this.draft.edit(twins.map(([cell, number]) => [cell, { number }]));
      this.editor.board.moveCursor(twins[twins.length - 1][0]);
      this.editor.board.focus();
    };
    const what = h("span.hint", `${counted(twins.length, "number")}, to shade ${counted(shaded, "more cell")}`);
    const name = h("strong.grow", idea.idea);
    return h("button.suggestion", { onclick, onfocus: show, onpointerenter: show }, name, what, badge(idea.level));
  }
}
