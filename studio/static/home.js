// Make, before anything is open: what to start from, and the work so far.
import { ask, at, upload } from "./api.js";
import { resultOf } from "./progress.js";
import { remove } from "./removal.js";
import { action, filePicker, fill, h, icon, takeDrops } from "./ui.js";
import { firstVolume, nextVolume } from "./volumes.js";

/**
 * @typedef {object} Work A file in the folder.
 * @property {string} name
 * @property {string} file
 * @property {number} saved
 * @property {import("./joining.js").Table} [table]
 */

const STARTS = [
  ["book", "A book", "Chapters, a guide, answers and a cover, ready for the printer."],
  ["worksheet", "A worksheet", "One page to copy, with the answers apart."],
  ["class-set", "A class set", "A page for each pupil, with their name and puzzles of their own."],
  ["calendar", "A calendar", "A puzzle a day, harder as the week goes on."],
  ["levels", "A game’s levels", "Scores that rise evenly, with hints, as JSON."],
];
const NAMED_BY_A_RECIPE = /\.(png|jpe?g|webp|ttf|otf|md)$/i;
const CHECKING = "Checking the puzzles";

/** @param {{ name: string }} project */
export function goTo({ name }) {
  location.hash = at("make", name);
}

/** @param {number} seconds */
const when = (seconds) =>
  new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string[]} start */
function card([start, title, text]) {
  const picture = h("img", { src: `static/start-${start}.svg`, alt: "" });
  const onclick = async () => goTo(await firstVolume(start));
  return h("button.start", { onclick }, picture, h("strong", title), h("span", text));
}

/** @type {(main: HTMLElement, signal: AbortSignal) => Promise<void>} */
export async function openHome(main, signal) {
  const [recent, working] = [h("div.shelves"), h("div")];

  /** @param {File[]} files */
  async function open(files) {
    const names = [];
    for (const file of files) names.push((await upload("files", file)).name);
    const opened = ask("POST", "opened", { names: names.filter((name) => !NAMED_BY_A_RECIPE.test(name)) });
    goTo(await resultOf(working, CHECKING, opened, signal));
  }

  /** @type {(recipe: Work, hasPack: boolean) => HTMLElement} */
  function projectRow({ name, file, saved, table }, hasPack) {
    const title = String(table?.title ?? name);
    const link = h(
      "a.work",
      { href: `#${at("make", name)}` },
      h("strong", title),
      h("span", file),
      h("span", when(saved)),
    );
    const goOn = async () => goTo(await nextVolume(name, table ?? {}));
    const next = action("Next volume", goOn, { class: "plain", disabled: !(hasPack && table && "seed" in table) });
    return h(
      "li",
      link,
      next,
      icon("×", `Remove ${name}`, () => remove(at("projects", name), title, list)),
    );
  }

  /** @param {Work} pack */
  function packRow({ name, file, saved }) {
    const [, owner] = /^(.*)\.(?:spare|earlier)-\w+$/.exec(name) ?? [];
    const onclick = async () => goTo(await resultOf(working, CHECKING, ask("POST", at("packs", file)), signal));
    const title = h("strong", owner ? `Earlier puzzles of ${owner}` : name);
    return h("li", h("button.work", { onclick }, title, h("span", file), h("span", when(saved))));
  }

  async function list() {
    /** @type {Work[]} */
    const all = await ask("GET", "projects", undefined, signal);
    const [files, themes] = [all.map(({ file }) => file), all.map(({ table }) => table?.print?.theme)];
    const recipes = all.filter(
      ({ name, file }) => file.endsWith(".toml") && (files.includes(`${name}.json`) || !themes.includes(file)),
    );
    const packs = all.filter(({ name, file }) => /\.jsonl?$/.test(file) && !files.includes(`${name}.toml`));
    const projects = recipes.map((one) => projectRow(one, files.includes(`${one.name}.json`)));
    /** @type {(title: string, rows: HTMLElement[]) => HTMLElement | false} */
    const shelf = (title, rows) => rows.length > 0 && h("section", h("h2", title), h("ul.recent", rows));
    fill(recent, shelf("Your work", projects), shelf("Other packs in the folder", packs.map(packRow)));
  }

  await list();
  const advice = h("span.hint", "Or drop it here. A recipe can come with its pack, images and fonts.");
  const opener = h("div.drop", filePicker("Open a recipe or a pack…", open), advice);
  takeDrops(opener, open, signal);
  const starts = h("div.starts", STARTS.map(card));
  fill(main, h("div.column", h("h1", "What would you like to make?"), starts, opener, working, recent));
}
