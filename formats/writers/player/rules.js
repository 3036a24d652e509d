// The three rules, as the solver's checker has them. A cell is its row-major index; marks are '#', '.' and '?'.
"use strict";

function neighboursOf(puzzle, cell) {
  const { columns, numbers } = puzzle;
  const column = cell % columns;
  const around = [cell - columns, column > 0 ? cell - 1 : -1, column < columns - 1 ? cell + 1 : -1, cell + columns];
  return around.filter((other) => other >= 0 && other < numbers.length);
}

function whiteTwins({ columns, numbers }, marks) {
  const found = [];
  numbers.forEach((number, cell) => {
    if (number === null || marks[cell] !== ".") return;
    const compare = (other) => {
      if (marks[other] === "." && numbers[other] === number) found.push({ rule: "twins", cells: [cell, other] });
    };
    for (let other = cell + 1; other % columns; other += 1) compare(other);
    for (let other = cell + columns; other < numbers.length; other += columns) compare(other);
  });
  return found;
}

function shadedNeighbours(puzzle, marks) {
  return marks.flatMap((mark, cell) =>
    neighboursOf(puzzle, cell)
      .filter((other) => mark === "#" && other > cell && marks[other] === "#")
      .map((other) => ({ rule: "neighbours", cells: [cell, other] })),
  );
}

function unshadedRegions(puzzle, marks) {
  const seen = marks.map((mark) => mark === "#");
  const regions = [];
  marks.forEach((_, start) => {
    if (seen[start]) return;
    seen[start] = true;
    const region = [start];
    for (const cell of region) {
      for (const other of neighboursOf(puzzle, cell).filter((other) => !seen[other])) {
        seen[other] = true;
        region.push(other);
      }
    }
    regions.push(region.sort((one, other) => one - other));
  });
  return regions.sort((one, other) => other.length - one.length);
}

// Players often leave whites unmarked, so a region that is walled in counts even if it is undecided.
function cutOffCells(puzzle, marks) {
  const groups = unshadedRegions(puzzle, marks);
  return groups.length > 1 ? [{ rule: "cut_off", cells: groups.slice(1).flat(), groups }] : [];
}

function violations(puzzle, marks) {
  return [...whiteTwins(puzzle, marks), ...shadedNeighbours(puzzle, marks), ...cutOffCells(puzzle, marks)];
}

// Unmarked cells count as white once the shading is complete.
function isSolved(puzzle, marks) {
  return marks.every((mark, cell) => (mark === "#") === (puzzle.solution[cell] === "#"));
}
