// The least change that makes a draft a puzzle, to accept or decline.
import { ask } from "./api.js";
import { cellName } from "./findings.js";
import { action, fill, h, primary, reporting, worded } from "./ui.js";

/**
 * @import { Draft } from "./draft.js"
 * @import { Editor } from "./editor.js"
 * @typedef {{ text: string, changes: [cell: number, old: number | null, number: number][] }} Repair
 */

const PAUSE = 400; // milliseconds without a change, after which a repair is sought
const SPARSE = 0.25; // with a greater share of blanks, a grid is built on, not repaired

/**
 * For a full grid one is sought unasked.
 * @param {HTMLElement} box
 * @param {Draft} draft
 * @param {Editor} editor
 * @param {AbortSignal} signal ends as the draft changes
 */
export function offerRepair(box, draft, editor, signal) {
  const offerToSeek = () => fill(box, action("Find the least repair", seek));

  /** @type {(keep: number[]) => Promise<Repair>} */
  const keeping = (keep) => ask("POST", "grid/repair", { grid: draft.grid, keep }, signal);

  /** The setter's own numbers change only if the others will not do. */
  async function seek() {
    fill(box, h("p.hint", "Looking for the least repair…"));
    const own = draft.where(({ number, role }) => number !== undefined && role !== "filled");
    const gentle = own.length < draft.cells.length && (await keeping(own));
    show(gentle && gentle.changes.length > 0 ? gentle : await keeping(draft.where(({ role }) => role === "kept")));
  }

  /** @param {Repair} repair */
  function show({ text, changes }) {
    const accept = () => {
      const isOwn = (/** @type {number} */ cell) => draft.numbers[cell] !== null && !draft.cells[cell].role;
      draft.edit(changes.map(([cell, , number]) => [cell, { number, role: isOwn(cell) ? undefined : "filled" }]));
      editor.board.focus();
    };
    const decline = () => {
      editor.draw({ proposed: [] });
      offerToSeek();
      editor.board.focus();
    };
    const lines = changes.map(
      ([cell, old, number]) => `${cellName(cell, draft.state.columns)}: ${old ?? "blank"} → ${number}`,
    );
    const buttons = h("div.inline", primary("Accept", accept), action("Decline", decline));
    const choice = changes.length > 0 && [
      h(
        "ul.changes",
        lines.map((line) => h("li", line)),
      ),
      buttons,
    ];
    fill(box, h("h3", choice ? "A repair" : "No repair"), h("p", worded(text)), choice);
    editor.draw({ proposed: changes.map(([cell, , number]) => [cell, number]) });
  }

  const blanks = draft.where(({ number }) => number === undefined).length;
  if (!blanks)
    setTimeout(
      reporting(() => signal.aborted || seek()),
      PAUSE,
    );
  else if (blanks <= draft.cells.length * SPARSE) offerToSeek();
}
