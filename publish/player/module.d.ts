// The types of hitori-forge's module for apps. tsc made them from its JSDoc.
export type Cell = readonly number[];
export type Marks = readonly string[];
export type Step = {
    technique: string;
    shaded: readonly Cell[];
    white: readonly Cell[];
    because: readonly Cell[];
    text?: string;
    then?: readonly Step[];
    assume?: {
        cell: Cell;
        state: string;
    };
    sets?: readonly (readonly Cell[])[];
};
export type Puzzle = {
    grid: readonly (readonly (number | null)[])[];
    solution: Marks;
    steps?: readonly Step[];
};
export type Violation = {
    rule: "twins" | "neighbours" | "cut-off";
    cells: Cell[];
    text: string;
};
export type Stage = {
    text: string;
    cells: Cell[];
};
export type Hint = {
    where: Stage;
    why: Stage;
    /**
     * Its `marks` are the position after it.
     */
    move: Stage & {
        marks: string[];
    };
    /**
     * Whether it is about a wrong mark.
     */
    isMistake: boolean;
    /**
     * The stored step that it tells, if it tells one.
     */
    step: Step | null;
};
export type Mistake = {
    /**
     * The wrong mark.
     */
    cell: Cell;
    text: string;
    /**
     * The cells that the text numbers (1), (2) and so on.
     */
    chain: Cell[];
};
/**
 * The broken rules that no further mark can mend, and whether all the shading is right and complete.
 */
export declare function check(puzzle: Puzzle, marks: Marks): {
    violations: Violation[];
    solved: boolean;
};
/**
 * The next hint, in three stages, or null if the puzzle is solved. A wrong mark comes first.
 * @param {readonly Cell[]} [history] The cells that the player has changed, oldest first.
 */
export declare function hint(puzzle: Puzzle, marks: Marks, history?: readonly Cell[]): Hint | null;
/**
 * One wrong mark and its reason, or null if no mark is wrong.
 * @param {readonly Cell[]} [history] The cells that the player has changed, oldest first.
 */
export declare function mistake(puzzle: Puzzle, marks: Marks, history?: readonly Cell[]): Mistake | null;
