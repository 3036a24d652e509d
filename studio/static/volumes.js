// New projects: from a start, or as the volume after another, with its recipe and none of its puzzles.
import { ask, at } from "./api.js";

const DAY = 86_400_000; // milliseconds
const VOLUME_NUMBER = /(?<=\b(?:volume|vol|book|part|no|band|tome)\.? ?)\d+|\d+$/i;

/** @param {string} title */
const nextTitle = (title) =>
  VOLUME_NUMBER.test(title) ? title.replace(VOLUME_NUMBER, (number) => `${Number(number) + 1}`) : `${title}, Volume 2`;

/**
 * As many days as a calendar has, from another first day.
 * @param {{ start?: string, end?: string }} calendar
 * @param {number} first as a time
 */
function daysFrom({ start = "", end = "" }, first) {
  const last = first + Date.parse(end) - Date.parse(start);
  const written = (/** @type {number} */ time) => new Date(time).toISOString().slice(0, 10);
  return first <= last ? { start: written(first), end: written(last) } : {};
}

/**
 * A calendar starts today.
 * @param {string} name of a start
 * @returns {Promise<{ name: string }>}
 */
export async function firstVolume(name) {
  const [table, now] = [await ask("GET", at("starts", name)), new Date()];
  const today = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  return ask("POST", "projects", { name, table: { ...table, ...daysFrom(table, today) } });
}

/**
 * It excludes this volume, and all that this one excludes. The server gives it a new seed.
 * @param {string} name
 * @param {import("./joining.js").Table} table
 * @returns {Promise<{ name: string }>}
 */
export function nextVolume(name, { seed: _, ...table }) {
  const exclude = [table.exclude ?? [], `${name}.json`].flat();
  const own =
    "start" in table ? daysFrom(table, Date.parse(table.end) + DAY) : { title: nextTitle(table.title ?? "Hitori") };
  return ask("POST", "projects", { name: name.replace(/-\d+$/, ""), table: { ...table, ...own, exclude } });
}
