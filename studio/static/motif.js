// A motif, such as `a.a/.b./a.a/.b.`: the field in which one is drawn, and its small picture.
import { action, h, options } from "./ui.js";

const SIDE = 5; // of the field, unless the shape is larger
const MOST_SIDE = 9;
const LETTERS = ".abcd"; // a click gives the next

/** @param {string} motif */
const rowsIn = (motif) =>
  motif
    .trim()
    .toLowerCase()
    .split(/[/\n]/)
    .map((row) => [...row.replace(/\s/g, "")]);

/**
 * Without the empty margins.
 * @param {string[][]} rows
 */
function spelled(rows) {
  /** @type {(isUsed: boolean[]) => number[]} */
  const span = (isUsed) => [isUsed.indexOf(true), isUsed.lastIndexOf(true) + 1];
  const down = span(rows.map((row) => row.some((one) => one !== ".")));
  const across = span(rows[0].map((_, column) => rows.some((row) => row[column] !== ".")));
  return rows
    .slice(...down)
    .map((row) => row.slice(...across).join(""))
    .join("/");
}

/** @param {string} motif */
export function motifPicture(motif) {
  const rows = rowsIn(motif);
  const cells = rows.flat().map((letter) => h("i", { "data-letter": letter }));
  const name = `Motif ${motif}`;
  return h(
    "span.motif",
    { role: "img", "aria-label": name, title: name, style: { "--columns": `${rows[0].length}` } },
    cells,
  );
}

/**
 * @param {object} given
 * @param {string | string[]} [given.value]
 * @param {string} [given.usual] the motif of every chapter
 * @param {(value?: string) => void} given.set
 * @param {Record<string, string>} given.named
 */
export function motifField({ value, usual, set, named }) {
  const own = [value ?? []].flat().join("/");
  const pad = h("div.motif", { role: "group", "aria-label": "The shape" });
  const text = h("input", { "aria-label": "The shape, as text", placeholder: "a.a/.b./a.a/.b.", spellcheck: "false" });
  const advice = h("p.hint", "Click a cell for a, again for b. Equal letters are equal numbers.");
  const drawing = h("div.drawing", pad, h("div", text, advice));
  const choices = [
    ["", usual ? "As for every chapter" : "Invented for each puzzle"],
    ["none", "None"],
    ["shape", "A shape that I draw"],
  ];
  const list = h("select", named, options(choices));

  function drawPad() {
    const shape = rowsIn(text.value);
    const side = Math.min(Math.max(SIDE, shape.length, ...shape.map(({ length }) => length)), MOST_SIDE);
    const places = [...Array(side).keys()];
    const rows = places.map((row) => places.map((column) => shape[row]?.[column] ?? "."));
    pad.style.setProperty("--columns", `${side}`);
    pad.replaceChildren(...places.flatMap((row) => places.map((column) => cell(rows, row, column))));
  }

  /** @type {(rows: string[][], row: number, column: number) => HTMLElement} */
  function cell(rows, row, column) {
    const button = action("", () => {
      rows[row][column] = LETTERS[(LETTERS.indexOf(rows[row][column]) + 1) % LETTERS.length];
      text.value = spelled(rows);
      show();
      changed();
    });
    const show = () => {
      button.dataset.letter = rows[row][column];
      button.textContent = rows[row][column].replace(".", "");
      button.ariaLabel = `r${row + 1}c${column + 1} ${button.textContent}`.trim();
    };
    show();
    return button;
  }

  function changed() {
    drawing.hidden = list.value !== "shape";
    set(drawing.hidden ? list.value : text.value);
  }

  list.value = ["", "none"].includes(own) ? own : "shape";
  drawing.hidden = list.value !== "shape";
  text.value = drawing.hidden ? "" : own;
  list.addEventListener("change", changed);
  text.addEventListener("input", changed);
  text.addEventListener("input", drawPad);
  drawPad();
  return [list, drawing];
}
