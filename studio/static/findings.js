// What is known of a draft's grid: its verdict, how its solve goes so far, and why a cell is decided.
import { about } from "./api.js";
import { LEVELS } from "./charts.js";
import { action, badge, counted, fill, h, icon, VERDICTS } from "./ui.js";

/**
 * @typedef {object} Step
 * @property {string} idea
 * @property {string} why
 * @property {string} then the routine that follows
 * @property {string} level of its technique
 * @property {number} sets
 * @property {string} marks before it
 * @property {number[]} cells that it decides
 * @property {object} scene
 *
 * @typedef {object} Found What `on_board` gives, in jobs/editing/board.py.
 * @property {{ columns: number, numbers: (number | null)[] }} puzzle
 * @property {string} verdict
 * @property {string | null} level
 * @property {number | null} score
 * @property {number | null} sets
 * @property {number | null} pace
 * @property {number | null} ideas
 * @property {number | null} hardest the place of a step
 * @property {string} marks
 * @property {number[]} conflict
 * @property {number[]} open
 * @property {Step[]} steps
 * @property {{ link?: string, id?: string, no_link?: string }} links
 * @property {boolean} [isExplained] the verdict comes first, and the steps soon after
 */

/** @type {(index: number, columns: number) => string} */
export const cellName = (index, columns) => `r${Math.floor(index / columns) + 1}c${(index % columns) + 1}`;

/**
 * Whether it has blanks, and more numbers may yet make it a puzzle.
 * @param {Found} found
 */
export const isUnderWay = ({ verdict, puzzle }) =>
  puzzle.numbers.includes(null) && (verdict === "multiple" || verdict === "unique-minimal");

/** @param {Step[]} steps */
export function hardestOf(steps) {
  const weight = (/** @type {Step} */ { level, sets }) => LEVELS.indexOf(level) * 100 + sets;
  return steps.toSorted((one, other) => weight(other) - weight(one))[0];
}

/** @param {Found} found */
function remarkOn(found) {
  const { verdict, marks, conflict, open } = found;
  const count = (/** @type {string} */ mark) => marks.split(mark).length - 1;
  if (conflict.length) return "The numbers in the red cells alone leave no solution. Change one.";
  if (isUnderWay(found)) return `${count("#")} shaded and ${count(".")} white so far; ${count("?")} undecided.`;
  if (verdict === "unique-minimal") return "Any of the orange cells could be shaded too.";
  return open.length > 0 && "The orange cells are shaded in some solutions only.";
}

export class Findings {
  verdict = h("div.verdict", { role: "status" });
  why = h("div.why", { "aria-live": "polite" });
  /** @type {Found | null} */
  found = null;

  /** @param {(step?: Step) => void} onStep as one is explained, or no longer */
  constructor(onStep) {
    this.onStep = onStep;
  }

  /**
   * @param {Found | null} found
   * @param {boolean} isEmpty
   */
  show(found, isEmpty = false) {
    this.found = found;
    this.verdict.dataset.verdict = found?.verdict ?? "";
    this.verdict.classList.toggle("explained", Boolean(found?.isExplained));
    this.verdict.classList.toggle("under-way", Boolean(found && isUnderWay(found)));
    if (found) return fill(this.verdict, this.facts(found));
    const advice = "Type a few twins: equal numbers in one row or column. What they force is shown at once.";
    return fill(this.verdict, isEmpty ? [h("h2", "An empty grid"), h("p", advice)] : h("h2.checking", "Checking…"));
  }

  /** @param {Found} found */
  facts(found) {
    const { verdict, level, sets, score, pace, ideas } = found;
    /** @type {(name: string, value: import("./ui.js").Child, title?: string) => HTMLElement} */
    const fact = (name, value, title) => h("div", { title }, h("dt", name), h("dd", value));
    const [isRated, hardest] = [
      level && !isUnderWay(found),
      found.steps[found.hardest ?? -1] ?? hardestOf(found.steps),
    ];
    const idea = hardest && action(hardest.idea, () => this.tell("The hardest idea", hardest), { class: "plain" });
    const rating = isRated && [fact("Level", badge(level)), fact("Sets", sets ?? "over 6"), fact("Score", score)];
    const solve = pace !== null && [
      fact("Pace", pace.toFixed(1), `${counted(ideas ?? 0, "idea")}; the pace counts them for each 10 shaded cells`),
      fact(
        isRated ? "Hardest idea" : "Hardest idea so far",
        idea ? [idea, !isRated && h("span.hint", ` ${hardest.level}`)] : "–",
      ),
    ];
    const remark = remarkOn(found);
    return [
      h("h2", isUnderWay(found) ? "Under way" : VERDICTS[verdict]),
      solve && h("dl", rating, solve),
      remark && h("p", remark),
    ];
  }

  /** @param {number | null} cell */
  explain(cell) {
    const { found } = this;
    const mark = cell !== null && found?.isExplained && found.verdict !== "none" ? found.marks[cell] : "?";
    if (!found || cell === null || mark === "?") return this.tell();
    const heading = `Why ${cellName(cell, found.puzzle.columns)} is ${mark === "#" ? "shaded" : "white"}`;
    const step = found.steps.find(({ cells }) => cells.includes(cell));
    this.tell(heading, step);
  }

  /**
   * Without a step, the cell is one that is left when all shading is done.
   * @param {string} [heading] without it, nothing is explained
   * @param {Step} [step]
   */
  tell(heading, step) {
    const close = icon("×", "Close the explanation", () => this.tell());
    const words = step
      ? [h("p", h("strong", `${step.idea}. `), step.why), step.then && h("p.hint", step.then)]
      : h("p", "Shading it would cut the white cells in two.");
    const key = step && h("div.key", keyOf(pictureOf(step.scene, [...step.marks]), about.words));
    fill(this.why, heading && [h("div.bar", h("h3.grow", heading), close), words, key]);
    this.onStep(step);
  }
}
