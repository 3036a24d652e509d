"""The proof by deduction: techniques, the grader, its score, steps and hints."""
