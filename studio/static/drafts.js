// All the drafts, each with its name and its picture, to open or remove.
import { ask, at } from "./api.js";
import { lookAt, titleOf } from "./draft.js";
import { remove } from "./removal.js";
import { dialog, fill, h, icon, reporting } from "./ui.js";

/** @import { Draft, Stored } from "./draft.js" */

const SIDE = 320; // of a picture, in pixels

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Stored} stored
 * @param {string} marks of the cells that are known to be shaded
 */
function paint(canvas, { grid, filled = [], picture = [] }, marks = "") {
  const [columns, wishes] = [grid[0].length, picture.join("")];
  const cell = Math.max(3, Math.floor(SIDE / Math.max(columns, grid.length)));
  Object.assign(canvas, { width: columns * cell + 1, height: grid.length * cell + 1 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { font: `${cell * 0.62}px sans-serif`, textAlign: "center", textBaseline: "middle" });
  pen.fillStyle = "#8b8f98";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (const [index, number] of grid.flat().entries()) {
    const [x, y] = [(index % columns) * cell, Math.floor(index / columns) * cell];
    pen.fillStyle = marks[index] === "#" || wishes[index] === "#" ? "#b9bcc2" : "#fff";
    pen.fillRect(x + 1, y + 1, cell - 1, cell - 1);
    pen.fillStyle = filled.includes(index) ? "#1d56b8" : "#1b1d22";
    pen.fillText(String(number ?? ""), x + cell / 2, y + cell * 0.56, cell - 2);
  }
}

/** @param {Draft} current */
export async function showDrafts(current) {
  await current.saver.now();
  const cards = h("ul.drafts");
  const box = dialog("Your drafts", "roomy", cards);

  /** @param {string} name */
  async function card(name) {
    const address = at("drafts", name);
    /** @type {Stored | undefined} */
    const stored = (await ask("GET", address).catch(() => ({}))).draft;
    const [title, canvas] = [titleOf(name, stored), h("canvas", { "aria-hidden": true })];
    const size = h("span.hint", stored ? `${stored.grid.length}×${stored.grid[0].length}` : "Damaged");
    const link = { href: `#${at("set", name)}`, "aria-current": name === current.name, onclick: () => box.close() };
    const shown = h(
      "li",
      h("a", link, canvas, h("strong", title), size),
      icon("×", `Remove ${title}`, () => remove(address, title, list)),
    );
    if (stored) paint(canvas, stored);
    return { shown, canvas, stored };
  }

  async function list() {
    /** @type {string[]} */
    const names = await ask("GET", "drafts", undefined, box.signal);
    isGone = Boolean(current.version) && !names.includes(current.name);
    const all = await Promise.all(names.map(card));
    fill(
      cards,
      all.length ? all.map(({ shown }) => shown) : h("li.hint", "A grid becomes a draft as soon as you change it."),
    );
    reporting(async () => {
      for (const { canvas, stored } of all) {
        if (!stored || !canvas.isConnected) continue;
        const { marks } = await ask("POST", "grid/examine", { grid: stored.grid, with_steps: false }, box.signal);
        paint(canvas, stored, marks);
      }
    })();
  }

  let isGone = false; // whether the open draft was removed
  box.addEventListener("close", () => isGone && location.hash === `#${at("set", current.name)}` && lookAt());
  await list();
}
