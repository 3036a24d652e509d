// The guide's lessons, to play: a page with the idea and its picture, then a page for each exercise.
// A page has a small `puzzle`, its `marks`, a `scene` and its `why`; and the `idea`, or else the `answers` by cell.
const lessonBoard = new Board(byId("lesson-stage"), words);
const study = { lesson: null, pages: [], at: 0, chosen: null, verdict: null, alone: false };

const isLearnt = ({ key }) => Boolean(recall(`lesson:${key}`));
const nextLesson = () => lessons.find((lesson) => !isLearnt(lesson));
const isNewcomer = () => !solvedPuzzles.size && nextLesson();
const lessonAfter = (lesson) => lesson.key !== lastEasyLesson && lessons[lessons.indexOf(lesson) + 1]; // then it is time to play
const isAsking = () => study.pages[study.at].answers && !["study_right", "study_shown"].includes(study.verdict);

// The first lesson, which the printed guide does not have: a solved grid, and then its twins.
function rulesLesson() {
  const puzzle = { columns: 4, numbers: [1, 4, 4, 2, 3, 1, 3, 4, 3, 2, 4, 2, 4, 4, 2, 1], fontSize: 0.62 };
  const rules = [words.rule_twins, words.rule_neighbours, words.rule_connected].map((rule, index) => `**${index + 1}.** ${rule}`);
  const pages = [
    { puzzle, marks: "??#?#??????#?#??", idea: [words.goal, ...rules].join("\n\n") },
    { puzzle, marks: "?".repeat(16), scene: { rests: [[1, 2], [9, 11]] }, idea: words.study_terms },
  ];
  return { key: "rules", title: words.study_rules, pages };
}

function lessonLink(key) {
  const lesson = lessons.find((one) => one.key === key);
  return lesson ? button({ class: "link" }, () => openLesson(lesson, true), say("study_link", lesson)) : "";
}

function openCourse() {
  const listed = lessons.map((lesson) => button({}, () => openLesson(lesson), isLearnt(lesson) ? "✓ " : "", lesson.title));
  byId("lessons").replaceChildren(...listed);
  openDialog()?.close();
  byId("course").showModal();
}

// A lesson that a hint has opened stands `alone`: it leads back to the puzzle, and not on to the next lesson.
async function openLesson(lesson, alone = false) {
  const pages = lesson.pages ?? (await unpack(lessonPages))[lesson.key];
  Object.assign(study, { lesson, pages, alone });
  if (openDialog() !== byId("lesson")) {
    openDialog()?.close();
    byId("lesson").showModal();
  }
  turnTo(alone ? pages.findIndex(({ why }) => why) : 0);
}

function turnTo(at) {
  Object.assign(study, { at, chosen: null, verdict: null });
  lessonBoard.build({ ...study.pages[at].puzzle, name: study.lesson.title });
  drawLesson();
  focusLesson();
}

const focusLesson = () => (isAsking() ? lessonBoard : byId("lesson-next")).focus();

function lessonParagraphs({ idea, why, then }) {
  const { pages, at, chosen, verdict } = study;
  const strong = (text) => element("strong", {}, text);
  const marked = (text) => paragraph("", ...text.split("**").map((part, index) => (index % 2 ? strong(part) : part)));
  if (idea) return [...idea.split("\n\n").map(marked), ...(why ? [paragraph("worked", why)] : [])];
  const exercises = pages.filter(({ answers }) => answers);
  const lead = verdict ? words[verdict] : say("study_exercise", { number: exercises.indexOf(pages[at]) + 1, total: exercises.length });
  return [paragraph("", strong(lead)), paragraph("", !isAsking() ? `${why} ${then}` : chosen === null ? words.study_ask : words.study_which)];
}

function onwardText() {
  const { lesson, pages, at, alone } = study;
  if (at + 1 < pages.length) return pages[at].idea && pages[at + 1].answers ? words.study_try : words.study_more;
  return !alone && lessonAfter(lesson) ? words.study_next : words.study_play;
}

function drawLesson() {
  const { lesson, pages, at, chosen } = study;
  const [page, asking] = [pages[at], isAsking()];
  const marks = [...page.marks];
  if (study.verdict === "study_right" && ![page.scene.shaded, page.scene.white].flat().includes(chosen)) marks[chosen] = page.answers[chosen];
  const picture = pictureOf(asking ? { look: chosen === null ? [] : [chosen] } : page.scene, marks);
  lessonBoard.draw({ marks, picture });
  byId("lesson-words").replaceChildren(...lessonParagraphs(page));
  byId("lesson-words").scrollTop = 0;
  byId("lesson-key").replaceChildren(...keyOf(picture, words));
  setText("lesson-title", lesson.title);
  setText("lesson-next", onwardText());
  const shown = { back: at > 0, show: asking && chosen === null, shaded: asking && chosen !== null, white: asking && chosen !== null, next: !asking };
  for (const [name, isOffered] of Object.entries(shown)) byId(`lesson-${name}`).hidden = !isOffered;
}

function pickCell(cell) {
  if (!isAsking() || study.pages[study.at].marks[cell] !== "?") return;
  Object.assign(study, { chosen: cell, verdict: null });
  drawLesson();
}

function answer(mark) {
  if (!isAsking() || study.chosen === null || mark === "?") return;
  const right = study.pages[study.at].answers[study.chosen];
  study.verdict = right === mark ? "study_right" : right ? "study_other_way" : "study_not_yet";
  if (!right) study.chosen = null;
  drawLesson();
  focusLesson();
}

function showAnswer() {
  study.verdict = "study_shown";
  drawLesson();
  focusLesson();
}

function goOn() {
  const { lesson, pages, at, alone } = study;
  if (at + 1 < pages.length) return turnTo(at + 1);
  remember(`lesson:${lesson.key}`, "learnt");
  if (!alone && lessonAfter(lesson)) return openLesson(lessonAfter(lesson));
  byId("lesson").close();
  draw();
}

function answerByKey(cell, mark) {
  pickCell(cell);
  if (study.chosen === cell) answer(mark);
}
