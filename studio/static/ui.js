// Small parts that every screen uses. All text goes into the page as text.
import { isAbort } from "./api.js";

/**
 * @typedef {Node | string | number | boolean | null | undefined | Child[]} Child What is false or missing is left out.
 * @typedef {(...given: any[]) => unknown} Handler
 * @typedef {{ [name: string]: Handler | string | number | boolean | null | undefined | Record<string, string> }} Attributes
 */

/** @type {Record<string, string>} */
const LABELS = {
  book: "A bound book",
  guide: "A guide to solving",
  cover: "Make a cover",
  words: "Your own words",
  start: "First day",
  end: "Last day",
  text: "Opening text",
  stock: "Paper stock",
};

/** @type {Record<string, string>} */
export const VERDICTS = {
  unique: "One solution",
  "unique-minimal": "Free cells",
  multiple: "Several solutions",
  none: "No solution",
  timeout: "Out of time",
  error: "Unreadable",
};

const READING = 8000; // milliseconds for which news is shown
let idsMade = 0;
let hasBegunWork = false; // whether the latest click on a button did

/**
 * An element, as in `h("p.note", { onclick }, "Text")`.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {...(Attributes | Child)} rest
 * @returns {HTMLElementTagNameMap[(Selector extends `${infer Tag}.${string}` ? Tag : Selector) & keyof HTMLElementTagNameMap]}
 */
export function h(selector, ...rest) {
  const [tag, ...names] = selector.split(".");
  const node = document.createElement(tag);
  if (names.length) node.className = names.join(" ");
  const attributes = rest[0]?.constructor === Object ? /** @type {Attributes} */ (rest.shift()) : {};
  for (const [name, value] of Object.entries(attributes)) setAttribute(node, name, value);
  return /** @type {any} */ (fill(node, /** @type {Child[]} */ (rest)));
}

/**
 * @param {HTMLElement} node
 * @param {string} name
 * @param {Attributes[string]} value
 */
function setAttribute(node, name, value) {
  if (typeof value === "function") {
    node.addEventListener(name.slice(2), reporting(name === "onclick" ? oneAtATime(value) : value));
  } else if (name === "value") {
    queueMicrotask(() => Object.assign(node, { value: value ?? "" })); // once a list has its options
  } else if (name === "style") {
    for (const [property, setting] of Object.entries(value ?? {})) node.style.setProperty(property, setting);
  } else if (value != null && (value !== false || name.startsWith("aria-"))) {
    node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
  }
}

/**
 * A click that begins some work, by returning a promise, counts once: the rest of a double click does nothing,
 * whichever button it lands on, and nor does this button until the work has ended.
 * @param {Handler} handle
 */
function oneAtATime(handle) {
  let isBusy = false;
  return async (/** @type {MouseEvent} */ event) => {
    if (isBusy || (hasBegunWork && event.detail > 1)) return;
    const result = handle(event);
    hasBegunWork = result instanceof Promise;
    isBusy = hasBegunWork;
    try {
      await result;
    } finally {
      isBusy = false;
    }
  };
}

/**
 * @template {Element} Box
 * @param {Box} node
 * @param {...Child} children
 */
export function fill(node, ...children) {
  const all = /** @type {unknown[]} */ (children).flat(Number.POSITIVE_INFINITY);
  node.replaceChildren(.../** @type {(Node | string)[]} */ (all.filter((child) => child || child === 0)));
  return node;
}

export const newId = () => `part-${++idsMade}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name of an option */
export const labelOf = (name) => LABELS[name] ?? capital(name.replaceAll("_", " "));

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string | null} size */
export const sized = (size) => size?.replace("x", "×");

/** @type {(text: Child, onclick: Handler, attributes?: Attributes) => HTMLButtonElement} */
export const action = (text, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, text);

/** @type {(text: string, onclick: Handler) => HTMLButtonElement} */
export const primary = (text, onclick) => action(text, onclick, { class: "primary" });

/** @type {(sign: string, label: string, onclick: Handler, disabled?: boolean) => HTMLButtonElement} */
export const icon = (sign, label, onclick, disabled) =>
  action(sign, onclick, { class: "icon", "aria-label": label, title: label, disabled });

/** @param {string | null} level */
export const badge = (level) => level && h(`span.badge.${level}`, level);

/** @param {string[][]} pairs each a value, and its text if that is another */
export const options = (pairs) => pairs.map(([value, text = value]) => Object.assign(h("option", text), { value }));

/** @type {(kind: "news" | "bad", message: Child, ...buttons: Child[]) => HTMLElement} */
export const notice = (kind, message, ...buttons) => h(`div.notice.${kind}`, h("p", message), buttons);

/**
 * A job's message. It names an option in backquotes, which becomes the name of its field.
 * @param {string} message
 */
export function worded(message) {
  const [first, ...rest] = message.split(/`([a-z_]+(?:=[^`\s]+)?)`/);
  const startsWithAName = /^\S+\.\w|^r\d/.test(first);
  const field = (/** @type {string[]} */ [name, value]) =>
    h("em", labelOf(name), value !== "True" && value && `: ${value}`);
  return [
    startsWithAName ? first : capital(first),
    ...rest.map((part, at) => (at % 2 ? part : field(part.split("=")))),
  ];
}

/**
 * @param {string} message
 * @param {"news" | "bad"} kind
 * @param {Handler} [undo]
 */
export function toast(message, kind = "news", undo = undefined) {
  const takeBack = () => {
    shown.remove();
    return undo?.();
  };
  const buttons = [undo && action("Undo", takeBack), icon("×", "Dismiss", () => shown.remove())];
  const shown = h(`div.toast.${kind}`, h("p", worded(message)), buttons);
  (document.querySelector("dialog[open] .said") ?? document.querySelector("#toasts"))?.replaceChildren(shown);
  if (kind === "news" && !undo) setTimeout(() => shown.remove(), READING);
}

/**
 * The same work, with its failure shown.
 * @template {unknown[]} Given
 * @param {(...given: Given) => unknown} work
 */
export function reporting(work) {
  return async (/** @type {Given} */ ...given) => {
    try {
      await work(...given);
    } catch (error) {
      if (error instanceof TypeError || !(error instanceof Error)) throw error;
      if (!isAbort(error) && !("isGone" in error)) toast(error.message, "bad");
    }
  };
}

/**
 * An open dialog. Its `signal` ends when it closes.
 * @param {string} title
 * @param {string} kind
 * @param {...Child} children
 */
export function dialog(title, kind, ...children) {
  const closed = new AbortController();
  const heading = h("h2", { id: newId() }, title);
  const close = icon("×", "Close", () => box.close());
  const said = h("div.said", { "aria-live": "polite" });
  const box = h(`dialog.${kind}`, { "aria-labelledby": heading.id }, h("div.bar", heading, close), children, said);
  box.addEventListener("close", () => {
    closed.abort();
    box.remove();
  });
  box.addEventListener("mousedown", ({ target, offsetX: x, offsetY: y }) => {
    if (target === box && (x < 0 || y < 0 || x > box.offsetWidth || y > box.offsetHeight)) box.close();
  });
  document.body.append(box);
  box.showModal();
  return Object.assign(box, { heading, signal: closed.signal });
}

/**
 * Buttons of which one is pressed: at the start, the first.
 * @param {string} label
 * @param {string[][]} pairs each a value and its text
 * @param {(value: string) => unknown} choose
 */
export function segments(label, pairs, choose) {
  /** @param {string} value */
  function press(value) {
    for (const [at, button] of buttons.entries()) button.setAttribute("aria-pressed", String(pairs[at][0] === value));
  }
  const buttons = pairs.map(([value, text]) =>
    action(text, () => {
      press(value);
      reporting(choose)(value);
    }),
  );
  press(pairs[0][0]);
  return Object.assign(h("div.segments", { role: "group", "aria-label": label }, buttons), { press });
}

/**
 * @param {string} text
 * @param {(files: File[]) => unknown} take
 * @param {Attributes} attributes
 */
export function filePicker(text, take, attributes = {}) {
  async function onchange() {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length) await take(files);
  }
  const input = h("input", { type: "file", hidden: true, multiple: true, onchange });
  return [action(text, () => input.click(), attributes), input];
}

/**
 * Files may be dropped anywhere. `target` lights up meanwhile.
 * @param {Element} target
 * @param {(files: File[]) => unknown} take
 * @param {AbortSignal} signal
 */
export function takeDrops(target, take, signal) {
  /** @param {DragEvent} event */
  function follow({ type, dataTransfer }) {
    if (!dataTransfer?.types.includes("Files")) return;
    target.classList.toggle("dropping", type === "dragover");
    if (type === "drop") reporting(take)([...dataTransfer.files]);
  }
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    addEventListener(type, follow, { signal });
}
