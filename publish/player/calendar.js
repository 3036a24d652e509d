// Puzzles with dates: today's, the streak, and the view of a month. A day is its ISO date.
const WEEK = 7;
const puzzlesByDay = new Map();
for (const puzzle of puzzles) if (puzzle.date) puzzlesByDay.set(puzzle.date, [...(puzzlesByDay.get(puzzle.date) ?? []), puzzle]);
const days = [...puzzlesByDay.keys()].sort();
const months = [...new Set(days.map((day) => day.slice(0, 7)))];
let shownMonth = 0;

const isoDay = (date) => date.toISOString().slice(0, 10);
const today = () => isoDay(new Date(Date.now() - new Date().getTimezoneOffset() * 60_000));
const dateText = (date, form) => date.toLocaleDateString(words.locale, { ...form, timeZone: "UTC", calendar: "gregory" });
// Among others, a dated puzzle opens on its date. A page of one puzzle is open from when it is published.
const isOpen = (puzzle) => puzzle && (puzzles.length === 1 || !puzzle.date || puzzle.date <= today());
const opensOn = (day) => say("opens_on", { date: dateText(new Date(`${day}T00:00Z`), { dateStyle: "long" }) });
const isDaySolved = (day) => puzzlesByDay.get(day).every((puzzle) => solvedPuzzles.has(puzzle));
const puzzleOfDay = (day) => puzzlesByDay.get(day).find((puzzle) => !solvedPuzzles.has(puzzle)) ?? puzzlesByDay.get(day)[0];

// On a day without a puzzle, the one before it still stands, until the calendar ends.
function currentDay() {
  const now = today();
  return now <= days.at(-1) ? days.findLast((day) => day <= now) : undefined;
}

const todaysPuzzle = () => currentDay() && puzzleOfDay(currentDay());

// Days in a row with a solved puzzle, up to today. One that is still open breaks nothing.
function streak() {
  const [now, open] = [today(), currentDay()];
  const counts = (day) => puzzlesByDay.get(day).some((puzzle) => solvedPuzzles.has(puzzle));
  const past = days.filter((day) => day <= now && (day !== open || counts(day)));
  return past.length - 1 - past.findLastIndex((day) => !counts(day));
}

const streakText = () => isCalendar && streak() > 0 && say("streak", { count: streak() });

// As the player's own region has it: 1 is Monday, and 7 is Sunday.
function firstWeekday() {
  try {
    const locale = new Intl.Locale(navigator.language);
    return (locale.getWeekInfo?.() ?? locale.weekInfo).firstDay;
  } catch {
    return 1;
  }
}

function dayElement(date) {
  const [day, number] = [isoDay(date), date.getUTCDate()];
  if (!isOpen(puzzlesByDay.get(day)?.[0])) return element("span", {}, number);
  const [puzzle, done] = [puzzleOfDay(day), isDaySolved(day)];
  const begun = !done && puzzlesByDay.get(day).some((one) => savedMarks(one).some((mark) => mark !== "?"));
  const title = listedName(puzzle) + (begun ? ` · ${words.begun}` : "");
  const attributes = { class: classes({ done, begun, chosen: day === game.puzzle.date }), title, "aria-label": title, "aria-current": day === today() && "date" };
  return button(attributes, () => choose(puzzle), number);
}

function drawMonth(index) {
  shownMonth = index;
  const first = new Date(`${months[index]}-01T00:00Z`);
  const nth = (number) => new Date(new Date(first).setUTCDate(number));
  const lead = (first.getUTCDay() - firstWeekday() + WEEK) % WEEK;
  const dates = Array.from({ length: 6 * WEEK }, (_, place) => nth(place - lead + 1));
  const names = dates.slice(0, WEEK).map((date) => element("b", {}, dateText(date, { weekday: "short" })));
  byId("days").replaceChildren(...names, ...dates.map((date) => (date.getUTCMonth() === first.getUTCMonth() ? dayElement(date) : element("span"))));
  byId("month").textContent = dateText(first, { month: "long", year: "numeric" });
  byId("earlier").disabled = index === 0;
  byId("later").disabled = index === months.length - 1;
  const inMonth = days.filter((day) => day.startsWith(months[index]));
  byId("streak").textContent = `${say("streak", { count: streak() })} · ${say("tally_solved", { count: inMonth.filter(isDaySolved).length, total: inMonth.length })}`;
}

function openCalendar() {
  drawMonth(months.indexOf(game.puzzle.date.slice(0, 7)));
  byId("calendar").showModal();
  byId("days").querySelector(".chosen").focus();
}
