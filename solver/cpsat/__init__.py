"""The proof by CP-SAT: the model with its flow, and the verdicts. It shares no code with `logic`."""
