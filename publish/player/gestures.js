// What a mouse, a finger or a key does on a board. `on` needs only `tap`.
//   tap(cell, secondary)  drag(line, secondary, finished)  point(cell or null)  mark(cell, mark)
const HOLD = 350; // milliseconds after which a finger points at a cell, and no longer taps it
const SLIP = 0.6; // of a cell: a press that moves less is no drag
const KEY_MARKS = { x: "#", "#": "#", s: "#", o: ".", ".": ".", w: ".", delete: "?", backspace: "?", "?": "?" };

// From the pressed cell towards the pointer, along the row or the column, whichever is nearer.
function draggedLine(board, press, { clientX, clientY }) {
  const { columns, numbers } = board.puzzle;
  const [box, { row, column }] = [board.cells[press.cell].getBoundingClientRect(), placeIn(board.puzzle, press.cell)];
  const [across, down] = [clientX - press.x, clientY - press.y].map((pixels) => Math.abs(pixels) / box.width);
  if (Math.max(across, down) < SLIP) return [press.cell];
  const [pixels, at, last, stride] = across > down ? [clientX - box.x, column, columns, 1] : [clientY - box.y, row, numbers.length / columns, columns];
  const reach = Math.max(1 - at, Math.min(last - at, Math.floor(pixels / box.width)));
  return Array.from({ length: Math.abs(reach) + 1 }, (_, index) => press.cell + index * stride * Math.sign(reach));
}

function watchPointer(board, on) {
  let press = null;
  let spent = false; // whether the press has had its effect, so that the click after it has none
  const listen = (type, handle, target = board.grid) => target.addEventListener(type, handle, { passive: false });

  function release(finished) {
    const { cell, line, secondary, held, timer } = press;
    clearTimeout(timer);
    [press, spent] = [null, Boolean(line || secondary || held)];
    if (held) on.point?.(null);
    if (line) on.drag(finished && line.length > 1 ? line : [], secondary, true);
    else if (secondary && finished) on.tap(cell, true);
  }

  listen("pointerdown", (event) => {
    const cell = board.cellOf(event.target);
    if (press) release(false); // a second finger: a pinch
    if (cell === null || !event.isPrimary || event.button === 1) return;
    // Ctrl-click is a Mac's right click. Some browsers follow it with a click, and some with no release.
    spent = event.ctrlKey;
    if (spent) return on.tap(cell, true);
    press = { cell, x: event.clientX, y: event.clientY, secondary: event.button === 2 };
    if (event.pointerType === "mouse") return;
    press.timer = setTimeout(() => {
      press.held = true;
      on.point?.(cell);
    }, HOLD);
  });
  listen("pointermove", (event) => {
    if (!press || !on.drag) return;
    if (!event.buttons && event.pointerType === "mouse") return release(false);
    const line = draggedLine(board, press, event);
    if (String(line) === String(press.line ?? press.cell)) return;
    clearTimeout(press.timer);
    press.line = line;
    on.drag(line.length > 1 ? line : [], press.secondary, false);
  }, window);
  listen("pointerup", () => press && release(true), window);
  listen("pointercancel", () => press && release(false), window);
  // Where the style lets a finger scroll, it drags only after a rest. A drag must not end in a fling, which eats the next tap.
  const isDragging = () => press?.held || (press?.line && getComputedStyle(board.grid).touchAction !== "manipulation");
  listen("touchmove", (event) => isDragging() && event.cancelable && event.preventDefault());
  listen("contextmenu", (event) => event.preventDefault());
  listen("click", ({ target, detail }) => {
    const cell = board.cellOf(target);
    if (cell !== null && !(spent && detail)) on.tap(cell, false);
    spent = false;
  });
  listen("pointerover", ({ target, pointerType }) => pointerType === "mouse" && on.point?.(board.cellOf(target)));
  listen("pointerleave", () => on.point?.(null));
  // The browser might scroll a half-hidden cell into view as it takes the focus.
  listen("mousedown", (event) => {
    event.preventDefault();
    board.moveCursor(board.cellOf(event.target) ?? board.cursor);
    board.focus({ focusVisible: false });
  });
}

function onBoardKey(board, on, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { cursor, puzzle: { columns } } = board;
  const [key, column] = [event.key.toLowerCase(), cursor % columns];
  const shifts = { arrowup: -columns, arrowdown: columns, arrowleft: -(column > 0), arrowright: +(column < columns - 1), home: -column, end: columns - 1 - column };
  if (!(key in shifts || key in KEY_MARKS || key === " " || key === "enter")) return;
  event.preventDefault();
  (board.cells[cursor + shifts[key]] ?? board.cells[cursor]).focus({ focusVisible: true });
  if (key in shifts) on.point?.(board.cursor);
  else if (key in KEY_MARKS) on.mark?.(cursor, KEY_MARKS[key]);
  else if (!event.repeat) on.tap(cursor, false);
}

function watchGestures(board, on) {
  watchPointer(board, on);
  board.grid.addEventListener("keydown", (event) => onBoardKey(board, on, event));
  board.grid.addEventListener("focusout", ({ relatedTarget }) => board.grid.contains(relatedTarget) || on.point?.(null));
}
