"""The one door from the subject to the tooling. Each name is loaded when it is first used.

So reading, solving and recording our own solvers need no tracer, matplotlib or ipywidgets.
"""

from importlib import import_module
from typing import Any

PUBLIC = {
    "Exercise": "marking.exercise",
    "check": "marking.check",
    "compare": "views.comparison",
    "mark": "course.catalogue",
    "playground": "views.playground",
    "plot_depth": "views.plots",
    "plot_nodes": "views.plots",
    "plot_tree": "views.plots",
    "show_source": "views.source",
    "step_through": "views.stepper",
    "watch": "tracing.watch",
    "worksheets": "course.worksheets",
}
MODULES = PUBLIC | {
    "Execution": "following.execution",
    "Replay": "following.replay",
    "record_theirs": "following.theirs",
    "solve_theirs": "following.theirs",
    "solver_stacks": "following.execution",
}


def __getattr__(name: str) -> Any:
    if name not in MODULES:
        raise AttributeError(name)
    return getattr(import_module(f".{MODULES[name]}", __package__), name)
