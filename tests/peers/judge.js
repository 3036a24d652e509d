// Reads a list of {text, shaded} on stdin, opens each in pzpr, and prints what pzpr makes of it.
const { Puzzle } = require("pzpr");

const results = JSON.parse(require("fs").readFileSync(0, "utf8")).map(({ text, shaded }) => {
  const puzzle = new Puzzle().open(text);
  const { board } = puzzle;
  const at = (row, column) => board.getc(2 * column + 1, 2 * row + 1);
  const grid = Array.from({ length: board.rows }, (_, row) =>
    Array.from({ length: board.cols }, (_, column) => (at(row, column).qnum < 0 ? null : at(row, column).qnum)),
  );
  for (const [row, column] of shaded) at(row, column).setQans(1);
  return { grid, complete: puzzle.check(true).complete, link: puzzle.getURL(), file: puzzle.getFileData() };
});
console.log(JSON.stringify(results));
