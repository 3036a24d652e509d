// One puzzle of a pack, in a dialog: play it, read its solution, or swap it.
import { about, ask } from "./api.js";
import { lookAt, rowsOf } from "./draft.js";
import { motifPicture } from "./motif.js";
import { resultOf } from "./progress.js";
import { stepper } from "./stepper.js";
import { action, badge, dialog, fill, h, icon, reporting, segments, toast } from "./ui.js";

export async function showPuzzle(address, number, count, onSwap) {
  const [body, facts, working] = [h("div.study"), h("span.facts.grow"), h("div")];
  let [view, solve] = ["play", null];

  function draw() {
    if (view === "play") return fill(body, h("iframe", { src: `api/${address}/${number}/play`, title: `Play puzzle ${number}` }));
    const board = new Board(h("div"), about.words);
    board.build({ ...solve.puzzle, name: `Puzzle ${number}` });
    watchGestures(board, { tap() {} });
    fill(body, h("div.easel", board.stage), stepper(board, solve));
  }

  async function load(wanted) {
    number = wanted = ((wanted - 1 + count) % count) + 1;
    const found = await ask("GET", `${address}/${wanted}`, undefined, box.signal);
    if (wanted !== number) return;
    solve = found;
    const { numbers, columns } = solve.puzzle;
    box.heading.textContent = `Puzzle ${number}`;
    fill(facts, badge(solve.level), `${numbers.length / columns}×${columns} · score ${solve.score} · sets ${solve.sets ?? "over 6"}`, solve.motif && ["· motif", motifPicture(solve.motif)].map((one) => h("span", one)));
    draw();
  }

  async function swap() {
    const { notes, number: place } = await resultOf(working, "Finding another", ask("POST", `${address}/${solve.id}/swap`));
    toast(notes.join(". "));
    await Promise.all([onSwap(), load(place)]);
  }

  const turn = (by) => () => void reporting(load)(number + by);
  const views = segments("Show", [["play", "Play"], ["solution", "Solution"]], (chosen) => (view = chosen) && solve && draw());
  const tools = h("div.bar", views, facts, action("Edit a copy", () => lookAt({ grid: rowsOf(solve.puzzle) })), action("Swap for another", swap), icon("‹", "Previous puzzle", turn(-1)), icon("›", "Next puzzle", turn(1)));
  const box = dialog(`Puzzle ${number}`, "wide", tools, working, body);
  await load(number);
}
