// Showing the screen that the address names.
import { about, ask, isAbort, often, warn } from "./api.js";
import { openStack } from "./grade.js";
import { openHome } from "./home.js";
import { openProject } from "./make.js";
import { savedSoFar } from "./saver.js";
import { openDraft } from "./set.js";
import { capital, fill, h, worded } from "./ui.js";

const COMPILING = "Getting ready. The first time, this takes up to a minute.";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let screen = new AbortController();

async function show() {
  const [asked, name] = location.hash.slice(1).split("/").map(decodeURIComponent);
  /** @type {Record<string, (main: HTMLElement, signal: AbortSignal, name: string) => Promise<void>>} */
  const screens = { make: name ? openProject : openHome, set: openDraft, grade: openStack };
  const part = Object.hasOwn(screens, asked) ? asked : "make";
  screen.abort();
  screen = new AbortController();
  const { signal } = screen;
  clearFor(part);
  try {
    await savedSoFar();
    signal.throwIfAborted();
    await screens[part](main, signal, name);
  } catch (error) {
    if (isAbort(error)) return;
    const cause = h("p.fault", worded(/** @type {Error} */ (error).message));
    const other = h("a", { href: part === "set" ? "#set/new" : "#make" }, "Start something else");
    fill(main, h("div.column", h("h1", "This cannot be opened"), cause, other));
  }
}

/** @param {string} part */
function clearFor(part) {
  document.querySelector("dialog")?.close();
  document.querySelector("#toasts")?.replaceChildren();
  for (const link of document.querySelectorAll("#top nav a")) {
    link.setAttribute("aria-current", link.getAttribute("href") === `#${part}` ? "page" : "false");
  }
  document.title = `${capital(part)} · Hitori studio`;
  main.replaceChildren();
}

/**
 * A browser would open a file that is dropped beside its place.
 * @param {DragEvent} event
 */
function keepFiles(event) {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
}

const folder = h("span", { title: about.folder }, `Saved in the folder “${about.folder.split(/[/\\]/).at(-1)}”`);
document.querySelector("#folder")?.replaceChildren(folder);
addEventListener("hashchange", show);
addEventListener("dragover", keepFiles);
addEventListener("drop", keepFiles);
often(async () => warn((await ask("GET", "pulse")).isCompiling ? COMPILING : ""), new AbortController().signal);
show();
