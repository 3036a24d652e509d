// The messages beside the board: broken rules, the hint, the repeats, and the end.
const SHOWN_PROBLEMS = 3;
const LISTED_REPEATS = 3;
const SQUEEZES = ["small", "over-pens", "over-head"]; // ways to make room for a message, mildest first

const paragraph = (kind, ...children) => element("p", { class: kind }, ...children);

function problemParagraphs(problems, most) {
  const told = problems.slice(0, most).map((problem) => sentence(problemClause(game.puzzle, problem)));
  if (problems.length > most) told.push(say("more_problems", { count: problems.length - most }));
  return told.map((text) => paragraph("problem", text));
}

function hintParagraph(hint) {
  if (hint.stage === WHERE) return paragraph("advice", hint.where);
  if (hint.stage === MOVE) return paragraph("advice", element("strong", {}, moveText(positionNow(), hint)));
  const why = hint.why.replace(/(\(\d+\)) /g, "$1\u00a0"); // a link's number stays with its words
  return paragraph("advice", element("strong", {}, hint.idea ? `${hint.idea}. ` : ""), why, " ", lessonLink(hint.lesson));
}

function repeatsParagraph(pairs) {
  if (!pairs.length) return paragraph("repeats", words.no_repeats);
  const named = pairs.slice(0, LISTED_REPEATS).map((cells) => say("repeat", { number: game.puzzle.numbers[cells[0]], cells: listOf(game.puzzle, cells) }));
  const detail = pairs.length > LISTED_REPEATS ? words.repeats_marked : sentence(named.join("; "));
  return paragraph("repeats", element("strong", {}, say("repeats_left", { count: pairs.length })), ` ${detail}`);
}

function tally() {
  const time = isShown("timer") && game.seconds && say("tally_time", { time: clockText(game.seconds) });
  const hints = (game.seconds || game.hints) && say("tally_hints", { count: game.hints });
  return [time, hints, streakText()].filter(Boolean);
}

// It names the puzzle, and tells nothing of its cells.
function resultText() {
  return [document.title, `✓ ${game.puzzle.name}`, tally().join(" · "), linkTo(game.puzzle)].filter(Boolean).join("\n");
}

function endParagraphs(shared) {
  if (shared) return [paragraph("result", resultText()), paragraph("tally", words[shared])];
  const all = puzzles.length > 1 && !isCalendar ? [say("tally_solved", { count: solvedPuzzles.size, total: puzzles.length })] : [];
  return [paragraph("success", words.solved), paragraph("tally", [...tally(), ...all].join(" · "))];
}

function messagesFor({ problems, pairs, hint, checking, notice, shared, passing }) {
  if (isOver()) return [...(notice ? [paragraph("notice", notice)] : []), ...endParagraphs(shared)];
  const parts = [
    notice && paragraph("notice", notice),
    ...(hint ? [hintParagraph(hint)] : problemParagraphs(problems, checking ? 1 : SHOWN_PROBLEMS)),
    checking && repeatsParagraph(pairs),
  ].filter(Boolean);
  if (parts.length) return parts;
  if (isOnTrial()) return [paragraph("on-trial", words.trial_note)];
  return pairs.length || passing ? [] : [paragraph("problem", words.not_yet)];
}

// Only a hint's reason may take room from the heading, or from the pens unless a trial needs them. The board keeps its own.
function fitMessages() {
  const messages = byId("messages");
  const { scrollTop } = messages;
  main.classList.remove(...SQUEEZES);
  for (const squeeze of SQUEEZES.slice(0, session.hint?.stage === WHY ? undefined : 1)) {
    if (squeeze === "over-pens" && isOnTrial()) continue;
    if (messages.scrollHeight > messages.clientHeight) main.classList.add(squeeze);
  }
  if (scrollTop) messages.scrollTop = scrollTop;
}

function drawPanel(state) {
  const { problems, pairs, hint, picture, checking } = state;
  const [over, parts, isBegun] = [isOver(), messagesFor(state), game.marks.includes("#")];
  const key = keyOf(picture, words);
  const namesCells = hint ? !key.length : problems.length || checking;
  byId("legend").replaceChildren(...(namesCells ? [words.cell_names] : key));
  setText("progress", isBegun ? say("repeats_left", { count: pairs.length }) : words.goal);
  byId("panel").classList.toggle("advising", Boolean(hint));
  const isReady = hint?.stage === MOVE && !isFollowedOnTrial(hint);
  const [trying, learning] = [isOnTrial() && !isReady, !isBegun && isNewcomer()];
  const offered = {
    unsaved: refused.size, learn: learning, browse: !learning, dismiss: hint, apply: isReady,
    keep: trying, drop: trying, share: over, another: over && nextUnsolved(),
  };
  for (const [id, isOffered] of Object.entries(offered)) byId(id).hidden = !isOffered;
  // A screen reader would read the same words out again.
  const isNew = parts.map((part) => part.outerHTML).join("") !== byId("status").innerHTML;
  if (isNew) byId("status").replaceChildren(...parts);
  if (isNew || hint) fitMessages();
  if (isNew) byId("messages").scrollTop = 0;
}
