// Cells and broken rules, in words. `words` is the table of one language.
const LISTED = 6; // a longer list of cells is counted, not named

/**
 * @param {string} template
 * @param {Record<string, unknown>} values
 */
function filled(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} values
 */
function say(key, values) {
  return filled(words[key], values);
}

/** @param {string} clause */
function sentence(clause) {
  const startsWithCell = /^.\d/.test(clause);
  return `${startsWithCell ? clause : clause.charAt(0).toUpperCase() + clause.slice(1)}.`;
}

/** @param {string[]} names */
function allOf(names) {
  if (words.and && names.length > 1) return `${names.slice(0, -1).join(", ")} ${words.and} ${names.at(-1)}`;
  return new Intl.ListFormat(words.locale).format(names);
}

/**
 * @param {FlatGrid} grid
 * @param {number} cell
 */
function nameOf(grid, cell) {
  return say("cell_name", placeIn(grid, cell));
}

/**
 * @param {FlatGrid} grid
 * @param {number[]} cells
 */
function listOf(grid, cells, most = LISTED) {
  const names = cells.map((cell) => nameOf(grid, cell));
  return allOf(names.length > most ? [...names.slice(0, 3), say("more", { count: names.length - 3 })] : names);
}

/**
 * The `number` that some twins have, and the name of their `line`.
 * @param {FlatGrid} grid
 * @param {number[]} twins
 */
function lineOf(grid, [one, other]) {
  const place = placeIn(grid, one);
  const line = say(place.row === placeIn(grid, other).row ? "line_row" : "line_column", place);
  return { number: grid.numbers[one], line };
}

/**
 * @param {FlatGrid} grid
 * @param {Breach} breach
 */
function problemClause(grid, { rule, cells }) {
  if (!cells.length) return words.broken_no_white;
  const isOne = new Intl.PluralRules(words.locale).select(cells.length) === "one";
  const cutOff = isOne ? "broken_cut_off_one" : "broken_cut_off";
  const key = { twins: "broken_twins", neighbours: "broken_neighbours", "cut-off": cutOff }[rule];
  return say(key, { number: grid.numbers[cells[0]], cells: listOf(grid, cells) });
}
