// The player. Every hint is a stored step, and all text goes into the page as text.
const { words, chapters } = JSON.parse(document.getElementById("data").textContent);
const puzzles = chapters.flatMap((chapter) => chapter.puzzles);
const [board, pick, messages, applyButton] = ["board", "pick", "status", "apply"].map((id) => document.getElementById(id));

const STATES = { "#": "shaded", ".": "white", "?": "undecided" };
const NEXT_MARK = { "?": "#", "#": ".", ".": "?" };
const KEY_MARKS = { x: "#", "#": "#", s: "#", o: ".", ".": ".", w: ".", delete: "?", backspace: "?", "?": "?" };
const LISTED = 12;
const SHOWN_PROBLEMS = 6;
const LAST_PLAYED = `last:${puzzles[0].key}:${puzzles.length}`;

let puzzle, marks, past, cells, focused, hint;

// Storage may be switched off; the game goes on without it.
function recall(key) {
  try {
    return localStorage.getItem(`hitori:${key}`);
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(`hitori:${key}`, value);
  } catch {}
}

function savedMarks(one) {
  const saved = recall(one.key) ?? "";
  return saved.length === one.numbers.length && /^[#.?]+$/.test(saved) ? [...saved] : one.numbers.map(() => "?");
}

function say(key, values = {}) {
  return words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function placeOf(cell) {
  return { row: Math.floor(cell / puzzle.columns) + 1, column: (cell % puzzle.columns) + 1 };
}

function nameOf(cell) {
  const { row, column } = placeOf(cell);
  return `r${row}c${column}`;
}

function listOf(group) {
  const names = group.length > LISTED ? [...group.slice(0, 3).map(nameOf), say("more", { count: group.length - 3 })] : group.map(nameOf);
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} ${words.and} ${names.at(-1)}` : names[0];
}

function problemText({ rule, cells: involved, groups = [] }) {
  const values = { number: puzzle.numbers[involved[0]], cells: listOf(involved), groups: groups.map(listOf).reverse().join("; ") };
  const clause = say(`broken_${rule}`, values);
  return `${/^r\d/.test(clause) ? clause : clause.charAt(0).toUpperCase() + clause.slice(1)}.`;
}

function element(tag, attributes = {}, text = "") {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

function optionText(one, itsMarks) {
  return isSolved(one, itsMarks) ? `${one.name} ✓ ${words.done}` : one.name;
}

function buildBoard() {
  const { columns, numbers } = puzzle;
  const rows = Array.from({ length: numbers.length / columns }, () => element("div", { role: "row" }));
  cells = numbers.map((number, cell) => {
    const { row, column } = placeOf(cell);
    const made = element("div", { role: "gridcell", "data-cell": cell }, number ?? "");
    if (column === 1) made.append(element("span", { class: "label row", "data-text": row, "aria-hidden": true }));
    if (row === 1) made.append(element("span", { class: "label column", "data-text": column, "aria-hidden": true }));
    rows[row - 1].append(made);
    return made;
  });
  board.replaceChildren(...rows);
  board.setAttribute("aria-label", puzzle.name);
  board.style.cssText = `--columns:${columns};--rows:${rows.length};--figure:${puzzle.fontSize}`;
}

function drawCell(cell, broken) {
  const state = STATES[marks[cell]];
  const flags = { broken, hinted: hint?.cells.includes(cell), because: hint?.because.includes(cell) };
  const label = say("cell", { ...placeOf(cell), number: puzzle.numbers[cell] ?? words.blank, state: words[state] });
  const remarks = [flags.broken && words.breaks_rule, flags.hinted && words.hinted].filter(Boolean);
  cells[cell].dataset.state = state;
  cells[cell].className = Object.keys(flags).filter((flag) => flags[flag]).join(" ");
  cells[cell].tabIndex = cell === focused ? 0 : -1;
  cells[cell].setAttribute("aria-label", [label, ...remarks].join(", "));
}

function draw() {
  const problems = violations(puzzle, marks);
  const broken = new Set(problems.flatMap((problem) => problem.cells));
  const solved = isSolved(puzzle, marks);
  cells.forEach((_, cell) => drawCell(cell, broken.has(cell)));
  board.classList.toggle("solved", solved);
  messages.replaceChildren(
    ...(solved ? [element("p", { class: "success" }, words.solved)] : []),
    ...(hint ? [element("p", { class: "advice" }, hint.text)] : []),
    ...problems.slice(0, SHOWN_PROBLEMS).map((problem) => element("p", { class: "problem" }, problemText(problem))),
  );
  applyButton.hidden = !hint;
  document.getElementById("undo").disabled = !past.length;
  pick.selectedOptions[0].textContent = optionText(puzzle, marks);
}

function show(index) {
  puzzle = puzzles[index];
  [marks, past, focused, hint] = [savedMarks(puzzle), [], 0, null];
  pick.value = index;
  document.getElementById("previous").disabled = index === 0;
  document.getElementById("next").disabled = index === puzzles.length - 1;
  remember(LAST_PLAYED, index);
  buildBoard();
  draw();
}

function settle(position) {
  [marks, hint] = [position, null];
  remember(puzzle.key, marks.join(""));
  draw();
}

function change(markOf) {
  const position = marks.map((mark, cell) => markOf(cell) ?? mark);
  if (position.join("") === marks.join("")) return;
  past.push(marks);
  settle(position);
}

function mark(cell, state) {
  focused = cell;
  change((other) => (other === cell ? state : null));
}

function undo() {
  if (past.length) settle(past.pop());
}

// A wrong mark comes first. Otherwise all steps before the first unfinished one are done, so its premises hold.
function nextHint() {
  const wrong = marks.findIndex((state, cell) => state !== "?" && state !== puzzle.solution[cell]);
  if (wrong >= 0) return { cells: [wrong], because: [], text: say(`wrong_${STATES[marks[wrong]]}`, { cell: nameOf(wrong) }) };
  if (isSolved(puzzle, marks)) return null;
  return puzzle.steps.find((step) => step.cells.some((cell) => marks[cell] === "?"));
}

function applyHint() {
  const { cells: decided } = hint;
  change((cell) => (decided.includes(cell) ? puzzle.solution[cell] : null));
}

// Asking again while a hint is on show makes its move.
function askForHint() {
  if (hint) return applyHint();
  hint = nextHint();
  draw();
}

function moveFocus(key) {
  const { columns, numbers } = puzzle;
  const column = focused % columns;
  const shifts = { arrowup: -columns, arrowdown: columns, arrowleft: -(column > 0), arrowright: +(column < columns - 1), home: -column, end: columns - 1 - column };
  if (!(key in shifts)) return false;
  if (numbers[focused + shifts[key]] !== undefined) cells[focused + shifts[key]].focus();
  return true;
}

function cellOf(event) {
  const target = event.target.closest("[data-cell]");
  return target ? Number(target.dataset.cell) : null;
}

board.addEventListener("focusin", (event) => {
  cells[focused].tabIndex = -1;
  focused = cellOf(event) ?? focused;
  cells[focused].tabIndex = 0;
});
board.addEventListener("click", (event) => {
  const cell = cellOf(event);
  if (cell !== null) mark(cell, NEXT_MARK[marks[cell]]);
});
board.addEventListener("contextmenu", (event) => {
  const cell = cellOf(event);
  if (cell === null) return;
  event.preventDefault();
  mark(cell, marks[cell] === "." ? "?" : ".");
});
board.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const state = key === " " || key === "enter" ? NEXT_MARK[marks[focused]] : KEY_MARKS[key];
  if (state) mark(focused, state);
  if (state || moveFocus(key)) event.preventDefault();
});
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const modified = event.ctrlKey || event.metaKey;
  if (event.altKey || event.target === pick) return;
  if (key === (modified ? "z" : "u")) undo();
  if (key === "h" && !modified) askForHint();
});
pick.addEventListener("change", () => show(Number(pick.value)));
const actions = {
  previous: () => show(Number(pick.value) - 1),
  next: () => show(Number(pick.value) + 1),
  undo,
  restart: () => change(() => "?"),
  hint: askForHint,
  apply: () => {
    applyHint();
    document.getElementById("hint").focus();
  },
};
for (const [id, action] of Object.entries(actions)) document.getElementById(id).addEventListener("click", action);

let listed = 0;
for (const chapter of chapters) {
  const group = element("optgroup", { label: chapter.title });
  for (const one of chapter.puzzles) group.append(element("option", { value: listed++ }, optionText(one, savedMarks(one))));
  pick.append(group);
}
show(puzzles[Number(recall(LAST_PLAYED))] ? Number(recall(LAST_PLAYED)) : 0);
