"""A learner's own solver, run under the tracer and heard as Hooks."""
