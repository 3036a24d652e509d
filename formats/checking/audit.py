"""Holding what a file says of a puzzle against what can be proved of it. `verify` and `export` both do this."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from ...model.language.explanations import WORDING
from ...model.motif import copies_in, is_motif
from ...model.pack import FORMAT
from ...model.records import FIRST_GRADER, PUZZLE_KEYS, is_pack_record, is_sets, is_version, wording_of
from ...model.upgrade import Header, upgraded_record
from ...solver import Grade, Grid, InputError, Outcome, Step, Verdict, explain, grade
from ...solver.cpsat.proof import solve_from
from ...solver.errors import quoted
from ...solver.logic.score import GRADER_VERSION
from ...solver.marks import Marks, checked_marks
from ...solver.puzzle import PROOFS
from ..naming import is_our_id, name_of, record_of
from ..readers.entries import Entry
from .misnamed_steps import flaws_of
from .stored_steps import altered_texts, true_steps

WHY_NOT_UNIQUE = {
    Verdict.UNIQUE_MINIMAL: "it has several solutions, because some cells may be shaded or not (unique-minimal)",
    Verdict.MULTIPLE: "it has more than one solution (multiple)",
    Verdict.NONE: "it has no solution (none)",
    Verdict.TIMEOUT: "nothing was proved within the time limit (timeout); raise `time_limit`",
}


@dataclass(frozen=True)
class Finding:
    """What `verify` found of one puzzle."""

    entry: Entry
    outcome: Outcome | None  # None if the puzzle could not be read
    problems: tuple[str, ...] = ()  # any one of these fails it
    changes: tuple[str, ...] = ()  # grades and wording that differ because another version made them

    @property
    def ok(self) -> bool:
        return not self.problems

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        proved = self.outcome.to_dict() if self.outcome else {"error": self.entry.error}
        found = {key: value for key, value in proved.items() if key not in ("steps", "hardest")}
        return record_of(self.entry, found | {"ok": self.ok, "problems": [*self.problems], "changes": [*self.changes]})

    def report(self) -> str:
        """What the command prints: nothing, if all is well."""
        lines = [f"FAILED: {problem}" for problem in self.problems]
        lines += [f"changed, as another version graded it: {change}" for change in self.changes]
        return "\n".join(f"{name_of(self.entry)}: {line}" for line in lines)


def claims_to_be_ours(entry: Entry, header: Header) -> bool:
    return is_pack_record(entry.fields) or (header or {}).get("format") == FORMAT


def audit(entry: Entry, header: Header, time_limit: float) -> Finding:
    """Prove and grade the puzzle again. Only the claims that it makes are checked."""
    if entry.grid is None:
        return Finding(entry, None, (entry.cause or str(entry.error),))
    finding, steps = audit_by_logic(entry, entry.grid, header, time_limit, with_steps=False)
    problems, changes = [*finding.problems], [*finding.changes]
    if (result := finding.outcome) and result.verdict is Verdict.UNIQUE:
        outcome = solve_from(entry.grid, result.solution, time_limit)
        if outcome.verdict is not Verdict.UNIQUE:
            problems.insert(0, WHY_NOT_UNIQUE[outcome.verdict])
        elif outcome.solution != result.solution:
            problems.insert(0, "the two proofs disagree on it, which is a bug; please report it")
    wording = wording_of(entry.fields) or 0
    texts = altered_texts(entry.fields["steps"], steps, entry.grid, is_our_wording=wording == WORDING) if steps else ()
    if altered := list(texts):
        which = f"the text of step {altered[0]}" + (f" and {len(altered) - 1} more" if len(altered) > 1 else "")
        problems.append(f"{which} is not what the step says; `hitori export` makes it afresh")
    elif wording > WORDING:
        changes.append("its steps are worded by a later release; `hitori export` makes their text afresh")
    return Finding(entry, finding.outcome, tuple(problems), tuple(changes))


def audit_by_logic(
    entry: Entry, grid: Grid, header: Header, time_limit: float, *, with_steps: bool
) -> tuple[Finding, tuple[Step, ...] | None]:
    """All but the proof by CP-SAT and the text of the steps. The finding has a `Grade`; stored steps come if true."""
    record = upgraded_record(entry.fields, header)
    result = (explain if with_steps else grade)(grid, time_limit=time_limit)
    problems = [] if result.verdict is Verdict.UNIQUE else [WHY_NOT_UNIQUE[result.verdict]]
    ours = claims_to_be_ours(entry, header)
    problems += [f"the key {key!r} is missing" for key in PUZZLE_KEYS if ours and key not in record]
    problems += _false_claims(grid, record, result.solution, ours=ours)
    differences = _other_grades(record, result) if result.level else []
    steps = None
    if record.get("steps") is not None and result.solution:
        try:
            steps = true_steps(record["steps"], grid, result.solution)
        except InputError as error:
            problems.append(str(error))
        else:
            differences += islice(flaws_of(steps, grid, result), 1)
    grader = record.get("grader", FIRST_GRADER)
    if not is_version(grader):
        problems.append(f"its grader is {quoted(grader)}, which is not a version number")
    if grader == GRADER_VERSION:
        return Finding(entry, result, (*problems, *differences)), steps
    return Finding(entry, result, tuple(problems), tuple(differences)), steps


def _false_claims(grid: Grid, record: Mapping[str, Any], solution: Marks | None, *, ours: bool) -> list[str]:
    problems = []
    stored_id = record.get("id", grid.id)
    if stored_id != grid.id and (ours or is_our_id(str(stored_id))):
        problems.append("its id does not match its grid: a number or the id was altered")
    if ours and record.get("proof", "logic") not in PROOFS:
        problems.append(f"its proof is {quoted(record['proof'])}, not 'cpsat' or 'logic'")
    if ours and is_motif(record.get("motif")) and not copies_in(grid, record["motif"]):
        problems.append(f"its motif, {record['motif']}, is not in its grid")
    if "solution" in record:
        try:
            stored = checked_marks(grid, record["solution"], "the solution")
        except InputError as error:
            return [*problems, str(error)]
        if solution and stored != solution:
            row = next(index for index, line in enumerate(solution) if line != stored[index])
            problems.append(f"its solution is wrong: row {row + 1} is {stored[row]}, but should be {solution[row]}")
    return problems


def _other_grades(record: Mapping[str, Any], result: Grade) -> list[str]:
    fresh = replace(result, steps=None).to_dict()
    differences = [
        f"its {key} is {quoted(record[key])}, but the grader gives {quoted(fresh[key])}"
        for key in ("level", "score", *["sets"] * is_sets(record.get("sets")))
        if key in record and record[key] != fresh[key]
    ]
    if record.get("techniques", fresh["techniques"]) != fresh["techniques"]:
        differences.append("its techniques are not those that the grader counts")
    return differences
