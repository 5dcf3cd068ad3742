"""Judge a learner's function, and say what is wrong with it."""
