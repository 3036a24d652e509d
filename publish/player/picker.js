// Which puzzle is on show: the list, the arrows and the address.
const pick = byId("pick");
const LAST_PLAYED = `last:${puzzles[0].key}:${puzzles.length}`;
const isCalendar = puzzles.length > 1 && puzzles.every(({ date }) => date);
const solvedPuzzles = new Set();

// The puzzle that this tab shows, and the day on which it last did. The tab's history keeps it over a reload.
let visit = history.state;

function buildPicker() {
  const unused = isCalendar ? "#pick" : "#dates, #today";
  for (const part of document.querySelectorAll(puzzles.length === 1 ? "nav" : unused)) part.hidden = true;
  main.classList.toggle("alone", puzzles.length === 1);
  if (puzzles.length === 1 || isCalendar) return;
  let index = 0;
  for (const chapter of chapters) {
    pick.append(element("optgroup", { label: chapter.title }, ...chapter.puzzles.map(() => element("option", { value: index++ }))));
  }
}

const listedName = (puzzle) => (solvedPuzzles.has(puzzle) ? puzzle.solvedName : puzzle.name);

function listPuzzle(puzzle, index) {
  solvedPuzzles[isSolved(puzzle, savedMarks(puzzle)) ? "add" : "delete"](puzzle);
  const option = pick.options[index];
  if (option) option.disabled = !isOpen(puzzle);
  if (option && option.textContent !== listedName(puzzle)) option.textContent = listedName(puzzle);
}

const listPuzzles = () => puzzles.forEach(listPuzzle);

// The nearest open puzzle after the one on show, or with -1 before it.
function neighbour(way) {
  const index = puzzles.indexOf(game.puzzle);
  return way > 0 ? puzzles.slice(index + 1).find(isOpen) : puzzles.slice(0, index).findLast(isOpen);
}

function drawPicker() {
  const index = puzzles.indexOf(game.puzzle);
  listPuzzle(game.puzzle, index);
  pick.value = index;
  setText("caption", game.puzzle.name);
  setText("day", listedName(game.puzzle));
  byId("previous").disabled = !neighbour(-1);
  byId("next").disabled = !neighbour(1);
  byId("today").disabled = [undefined, game.puzzle.date].includes(todaysPuzzle()?.date);
}

// In a calendar, it is the day that was missed last.
function nextUnsolved() {
  const index = puzzles.indexOf(game.puzzle);
  const open = [...puzzles.slice(index + 1), ...puzzles.slice(0, index)].filter((puzzle) => isOpen(puzzle) && !solvedPuzzles.has(puzzle));
  return open.at(isCalendar ? -1 : 0);
}

// The number or the date after '#', if the address has one.
function askedFor() {
  return puzzles.length > 1 ? /^#0*(\d[\d-]{0,11})$/.exec(location.hash)?.[1] : undefined;
}

function puzzleCalled(name) {
  return name && puzzles.find(({ number, date }) => String(number) === name || date === name);
}

function firstPuzzle() {
  const again = puzzleCalled(String(visit?.number));
  const stays = again && (visit.day === today() || isHalfSolved(again, savedMarks(again)));
  return [stays && again, todaysPuzzle(), again, puzzles[Number(recall(LAST_PLAYED))], ...puzzles].find(isOpen);
}

// What to tell a player whose tab shows another puzzle than today's, if the day has changed since their last visit.
function newsOfToday(puzzle) {
  return visit && visit.day !== today() && todaysPuzzle() && todaysPuzzle().date !== puzzle.date && words.new_day;
}

// The history's entry is replaced, so that Back leaves the page. Some frames forbid even that.
function noteVisit(address) {
  const now = { number: game.puzzle.number, day: today() };
  if (!address && now.number === visit?.number && now.day === visit.day) return;
  visit = now;
  try {
    history.replaceState(visit, "", address);
  } catch {}
}

// A calendar's address names no day, or a bookmark would open that day for ever.
const addressOf = (puzzle) => location.href.split("#")[0] + (isCalendar ? "" : `#${puzzle.number}`);

function linkTo(puzzle) {
  const name = puzzleCalled(puzzle.date) === puzzle ? puzzle.date : puzzle.number;
  return location.protocol.startsWith("http") && location.href.split(/[?#]/)[0] + (puzzles.length > 1 ? `#${name}` : "");
}
