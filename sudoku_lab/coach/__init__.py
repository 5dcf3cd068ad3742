"""A learner's own code: watch it, diagnose it, mark it."""
