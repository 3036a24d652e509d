// A draft's ways in and out: pasted text, links, files, and the printed page.
import { ask } from "./api.js";
import { openAsNew, titleOf } from "./draft.js";
import { goTo } from "./home.js";
import { offerOutputs } from "./outputs.js";
import { resultOf } from "./progress.js";
import { action, fill, h, reporting, toast, worded } from "./ui.js";

/**
 * @import { Draft } from "./draft.js"
 * @import { Found } from "./findings.js"
 */

const PICTURES = ["png", "svg"]; // they can show any grid, marked as a draft

export class Exchange {
  /** @type {Found | null} */
  found = null;
  text = h("textarea", {
    rows: 1,
    "aria-label": "A link, a game ID or rows of numbers",
    placeholder: "Paste a link, an ID or a grid",
  });
  fault = h("p.fault", { "aria-live": "polite" });
  links = h("div.inline.wrap");
  working = h("div");
  printing = action("Lay out and print", () => this.print());

  /**
   * @param {Draft} draft
   * @param {AbortSignal} signal
   */
  constructor(draft, signal) {
    this.draft = draft;
    this.signal = signal;
    const load = () => this.open(this.text.value).catch((error) => fill(this.fault, worded(error.message)));
    const inlet = h("div.inline", this.text, action("Open", load, { title: "As a new draft" }));
    const outlets = h(
      "div.inline.wrap",
      action("Download…", () => this.download()),
      this.printing,
    );
    this.box = h("section.card", h("h2", "In and out"), inlet, this.fault, this.links, outlets, this.working);
    const paste = (/** @type {ClipboardEvent} */ { target, clipboardData }) =>
      (target instanceof Element && target.closest("input, textarea, dialog")) ||
      this.open(clipboardData?.getData("text"));
    addEventListener("paste", reporting(paste), { signal });
  }

  /**
   * The open draft stays as it is.
   * @param {string} [text]
   */
  async open(text = "") {
    const { grid, others } = await ask("POST", "grid/read", { text }, this.signal);
    await this.draft.saver.now();
    await openAsNew({ grid });
    const news = others
      ? `This is the first of ${others + 1} puzzles. Grade takes them all.`
      : "It is open as a new draft.";
    addEventListener("hashchange", () => toast(news), { once: true });
  }

  /** @param {Found | null} found */
  show(found) {
    this.found = found;
    this.printing.disabled = found?.verdict !== "unique";
    const { link, id, no_link } = found?.links ?? {};
    /** @type {(label: string, text?: string) => HTMLElement} */
    const copier = (label, text = "") =>
      action(label, () => navigator.clipboard.writeText(text).then(() => toast("Copied.")), { disabled: !text });
    const site = link && h("a", { href: link, target: "_blank", rel: "noreferrer" }, "Open in puzz.link");
    fill(
      this.links,
      copier("Copy link", link),
      copier("Copy game ID", id),
      site,
      no_link && h("p.hint", worded(no_link)),
    );
  }

  /** The grid, with a name that a file can have. */
  get puzzle() {
    const { name, title, grid } = this.draft;
    const words = titleOf(name, { grid, title })
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu);
    return { grid, name: words?.join("-").slice(0, 40) ?? name };
  }

  download() {
    const isSound = this.found?.verdict === "unique";
    const start = (/** @type {string} */ extension) =>
      ask("POST", "grid/outputs", { ...this.puzzle, extension, is_draft: !isSound && PICTURES.includes(extension) });
    offerOutputs("Download the puzzle", start);
  }

  async print() {
    goTo(await resultOf(this.working, "Proving", ask("POST", "grid/project", this.puzzle), this.signal));
  }
}
