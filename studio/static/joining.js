// Joining what this tab has changed in a recipe with what another has saved in the meantime.
import { about } from "./api.js";

/**
 * @typedef {Record<string, any>} Table A recipe's TOML, with its numbers and dates as text.
 * @typedef {(string | number)[]} Key The place of a value in a table.
 * @typedef {{ key: Key, isJoined: boolean, theirs: unknown }} Clash A value that both tabs have changed.
 */

/** @type {{ name: string, kind: string }[]} */
const FIELDS = Object.values(about.fields).flat();
const PROSE = FIELDS.filter(({ kind }) => kind === "prose").map(({ name }) => name);

/**
 * @param {unknown} value
 * @returns {value is Table}
 */
const isTable = (value) => value?.constructor === Object;

/** @type {(key: string, value: unknown) => unknown} */
const inOrder = (_, value) => (isTable(value) ? Object.fromEntries(Object.entries(value).sort()) : value);

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one, inOrder) === JSON.stringify(other, inOrder);

/**
 * Ours and theirs both come from `base`. Texts and lists are joined line by line. Of any other value, ours stands.
 * @param {any[]} versions base, ours and theirs
 * @param {Clash[]} clashes gains those that are met
 * @param {Key} key
 * @returns {any}
 */
export function joined(versions, clashes, key = []) {
  const [base, ours, theirs] = versions;
  if (same(ours, base) || same(ours, theirs)) return theirs;
  if (same(theirs, base)) return ours;
  const given = versions.filter((one) => one !== undefined);
  const within = (/** @type {string | number} */ step) =>
    joined(
      versions.map((one) => one?.[step]),
      clashes,
      [...key, step],
    );
  if (given.every(isTable)) {
    const entries = Object.keys({ ...theirs, ...ours }).map((name) => [name, within(name)]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  if (String(key) === "section" && isInPlace(base, ours) && isInPlace(base, theirs))
    return [...base.keys()].map(within);
  const isProse = PROSE.includes(String(key.at(-1))) && given.every((one) => typeof one === "string");
  const isList = given.every((one) => Array.isArray(one) && !one.some(isTable));
  clashes.push({ key, isJoined: isProse || isList, theirs });
  if (isProse) return joinedLines(versions.map((one) => one?.split("\n") ?? [])).join("\n");
  return isList ? joinedLines(versions.map((one) => one ?? [])) : ours;
}

/**
 * Whether no chapter was added, removed or moved.
 * @param {Table[] | undefined} base
 * @param {Table[] | undefined} edited
 */
function isInPlace(base, edited) {
  if (!base || edited?.length !== base.length) return false;
  return edited.every((one, at) => same(one, base[at]) || !base.some((old) => same(one, old)));
}

/**
 * A line of the base stays if both have kept it, and every new line is taken. One that both have changed is there twice.
 * @param {string[][]} versions base, ours and theirs
 */
function joinedLines([base, ...edited]) {
  const [ours, theirs] = edited.map((lines) => changesOf(base, lines));
  return ours.flatMap((own, at) => [
    ...theirs[at].added,
    ...(same(own.added, theirs[at].added) ? [] : own.added),
    ...(own.isKept && theirs[at].isKept ? [base[at]] : []),
  ]);
}

/**
 * For each line of the base, and for its end: the lines that were added before it, and whether it was kept.
 * @param {string[]} base
 * @param {string[]} lines
 */
function changesOf(base, lines) {
  // common[old][at] counts the lines that the two have in common, in order, from those places on.
  const common = Array.from({ length: base.length + 1 }, () => new Uint16Array(lines.length + 1));
  for (let old = base.length - 1; old >= 0; old--) {
    for (let at = lines.length - 1; at >= 0; at--) {
      const isSame = base[old] === lines[at];
      common[old][at] = isSame ? common[old + 1][at + 1] + 1 : Math.max(common[old + 1][at], common[old][at + 1]);
    }
  }
  let at = 0;
  return common.map((counts, old) => {
    const start = at;
    while (at < lines.length && base[old] !== lines[at] && counts[at + 1] === counts[at]) at++;
    const [added, isKept] = [lines.slice(start, at), at < lines.length && base[old] === lines[at]];
    if (isKept) at++;
    return { added, isKept };
  });
}
