// A project's puzzles as a table, under a chart of their scores.
import { scoreChart } from "./charts.js";
import { action, badge, counted, h, sized } from "./ui.js";

/**
 * @typedef {object} Listed
 * @property {string | null} section
 * @property {string | null} date
 * @property {string} size
 * @property {string} level
 * @property {number | null} sets
 * @property {number} score
 */

const MOST_ROWS = 1000;

/**
 * @param {Listed[]} puzzles
 * @param {(number: number) => unknown} open
 */
export function listOfPuzzles(puzzles, open) {
  /** @type {(puzzle: Listed, index: number) => HTMLElement} */
  function row({ section, date, size, level, sets, score }, index) {
    const link = action(`Puzzle ${index + 1}`, () => open(index + 1), { class: "plain" });
    const words = [date ?? section, sized(size), badge(level)].map((one) => h("td", one));
    return h("tr", h("th", { scope: "row" }, link), words, h("td.number", sets), h("td.number", score.toFixed(1)));
  }
  if (!puzzles.length) return [];
  const names = ["Number", puzzles[0].date ? "Date" : "Chapter", "Size", "Level"].map((text) => h("th", text));
  const heads = h("thead", h("tr", names, h("th.number", "Sets"), h("th.number", "Score")));
  const table = h("table", heads, h("tbody", puzzles.slice(0, MOST_ROWS).map(row)));
  const rest =
    puzzles.length > MOST_ROWS && h("p.hint", `The first ${MOST_ROWS} of ${counted(puzzles.length, "puzzle")}.`);
  return [scoreChart(puzzles), h("div.card.flush", table), rest];
}
