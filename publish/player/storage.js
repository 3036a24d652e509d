// The browser's storage. What it refuses, because it is blocked or full, is kept until the page closes.
const refused = new Map();

function recall(key) {
  try {
    return refused.get(key) ?? localStorage.getItem(`hitori:${key}`);
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(`hitori:${key}`, value);
    refused.delete(key);
  } catch {
    refused.set(key, String(value));
  }
}

const areMarks = (puzzle, text) => typeof text === "string" && text.length === puzzle.numbers.length && /^[#.?]+$/.test(text);

// The marks have a key to themselves, which pages of every release share.
function savedMarks(puzzle) {
  const saved = recall(puzzle.key);
  return areMarks(puzzle, saved) ? [...saved] : puzzle.numbers.map(() => "?");
}

// `trial` holds the marks as they were when a trial began, `clock` names the tab that counts the seconds,
// and `countedAt` is when it last did.
function freshPlay(marks) {
  return { marks, past: [], future: [], seconds: 0, hints: 0, trial: "", paused: false, clock: null, countedAt: 0 };
}

// The history is dropped if it is damaged, or if it led to other marks than those saved.
function savedPlay(puzzle) {
  const marks = savedMarks(puzzle);
  const isTally = ({ seconds, hints }) => [seconds, hints].every((count) => Number.isInteger(count) && count >= 0);
  const isTrial = (trial = "") => trial === "" || areMarks(puzzle, trial);
  const isMark = ([cell, mark]) => Number.isInteger(cell) && cell in marks && Object.hasOwn(STATES, mark);
  const isMove = ({ cells, tally, trial }) => cells.every(isMark) && (!tally || isTally(tally)) && isTrial(trial);
  try {
    const play = JSON.parse(recall(`${puzzle.key}:play`));
    const isSound = isTally(play) && isTrial(play.trial) && play.past.every(isMove) && play.future.every(isMove);
    if (isSound && play.marks === marks.join("")) return { ...freshPlay(), ...play, marks };
  } catch {}
  return freshPlay(marks);
}

function savePlay({ puzzle, marks, ...play }) {
  remember(puzzle.key, marks.join(""));
  remember(`${puzzle.key}:play`, JSON.stringify({ marks: marks.join(""), ...play }));
}

// The settings: "errors", "twins" and "timer".
const isShown = (name) => recall(name) !== "hidden";
