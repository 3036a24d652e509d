// Typing on in a field that is drawn anew, perhaps with lines that another tab has added.

/**
 * The caret stays in its own line, wherever that has moved. The line stays as it was typed, though a list is saved
 * without blank lines and without spaces at the ends.
 * @param {{ value: string, selectionStart: number, selectionEnd: number }} old
 * @param {HTMLInputElement | HTMLTextAreaElement} fresh
 */
export function carryCaret({ value, selectionStart, selectionEnd }, fresh) {
  const [was, lines] = [value.split("\n"), fresh.value ? fresh.value.split("\n") : []];
  const row = value.slice(0, selectionStart).split("\n").length - 1;
  const alike = [...lines.keys()].filter((at) => lines[at].trim() === was[row].trim());
  const expected = Math.max(0, lines.length - (was.length - 1 - row)); // the place of a blank line that was dropped
  const [found] = alike.sort((one, other) => Math.abs(one - row) - Math.abs(other - row));
  let shift = 0;
  if (fresh instanceof HTMLTextAreaElement && (found !== undefined || !was[row].trim())) {
    lines.splice(found ?? expected, found === undefined ? 0 : 1, was[row]);
    fresh.value = lines.join("\n");
    shift = startOf(lines, found ?? expected) - startOf(was, row);
  }
  fresh.setSelectionRange(selectionStart + shift, selectionEnd + shift);
}

/** @type {(lines: string[], row: number) => number} */
const startOf = (lines, row) => lines.slice(0, row).join("").length + row;
