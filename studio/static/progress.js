// Long work on the server, shown as a bar with a button to cancel it.
import { ask, at, watch } from "./api.js";
import { action, h } from "./ui.js";

/**
 * @typedef {object} Report
 * @property {string} id
 * @property {"running" | "done" | "failed" | "cancelled"} state
 * @property {number} done
 * @property {number | null} total
 * @property {any} [result]
 * @property {string} [error]
 */

/** @param {Report} report */
export const cancel = ({ id }) => ask("DELETE", at("tasks", id));

/**
 * Shows a task in `box` until it ends, and gives its last report.
 * @param {Element} box
 * @param {string} label
 * @param {Report} report
 * @param {AbortSignal} [signal]
 * @param {() => unknown} [onAdvance]
 * @returns {Promise<Report>}
 */
export async function withProgress(box, label, report, signal, onAdvance) {
  const [bar, count] = [h("progress", { "aria-label": label }), h("span.count")];
  const stop = action("Cancel", () => cancel(report));
  const shown = h("div.working", h("span", label), bar, count, stop);
  box.replaceChildren(shown);
  /** @param {Report} latest */
  function advance({ done, total }) {
    if (total) Object.assign(bar, { max: total, value: done });
    const figures = total ? [done, total] : [done];
    count.textContent = done ? figures.map((one) => one.toLocaleString("en")).join(" of ") : "";
    onAdvance?.();
  }
  try {
    return await watch(report, advance, signal);
  } finally {
    shown.remove();
  }
}

/**
 * The result of a task, which is cancelled if `signal` is. One that fails or is cancelled throws.
 * @param {Element} box
 * @param {string} label
 * @param {Promise<Report>} started
 * @param {AbortSignal} [signal]
 */
export async function resultOf(box, label, started, signal) {
  const withdraw = () => started.then(cancel).catch(() => {});
  if (signal?.aborted) withdraw();
  signal?.throwIfAborted();
  signal?.addEventListener("abort", withdraw);
  /** @type {Promise<never>} */
  const withdrawn = new Promise((_, reject) => signal?.addEventListener("abort", () => reject(signal.reason)));
  const { state, result, error } = await withProgress(box, label, await Promise.race([started, withdrawn]), signal);
  signal?.removeEventListener("abort", withdraw);
  if (state === "done") return result;
  throw state === "failed" ? new Error(error) : new DOMException("cancelled", "AbortError");
}
