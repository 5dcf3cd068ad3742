"""What our widgets share: a still picture for saving, and being freed once they are discarded.

ipywidgets keeps every widget for as long as the kernel runs, and IPython's `Out` does the same
for any that ended a cell. A stepper may hold a search of millions of steps. So ours are kept only
while they are on screen or some variable names them.
"""

import sys
import warnings
from collections.abc import Callable
from typing import Any, ClassVar
from weakref import WeakMethod, proxy

import ipywidgets
from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display
from traitlets import Bool, observe

from ...drawing.svg import Picture
from .. import OURS

IN_BROWSER = sys.platform == "emscripten"
# Of a widget's output and the still's output below it, show the first only if it has a player.
ONE_OF_TWO = """
.jp-OutputArea-child:has(.sl-widget) + .jp-OutputArea-child:has(.sl-still),
.jp-OutputArea-child:not(:has(.sl-widget)):has(+ .jp-OutputArea-child .sl-still) { display: none }
"""
with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    OPEN_WIDGETS = ipywidgets.Widget.widgets  # the one name that ipywidgets 7 and 8 both have


def weakly(method: Callable[..., Any]) -> Callable[..., None]:
    """A callback that does not keep the method's object alive."""
    reference = WeakMethod(method)

    def call(*arguments: Any) -> None:
        if (living := reference()) is not None:
            living(*arguments)

    return call


class OurWidget(ipywidgets.DOMWidget):
    _on_screen: ClassVar[set["OurWidget"]] = set()
    _sudoku_lab = Bool(True).tag(sync=True)  # the save hook knows our state by this

    def __init__(self, **traits: Any) -> None:
        super().__init__(_view_count=0, **traits)  # the browser then counts its views for us
        OPEN_WIDGETS[self.model_id] = proxy(self)
        self.comm.on_msg(weakly(self._handle_msg))

    def still(self) -> Picture:
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        self._on_screen.add(self)
        # A stock widget of ipywidgets 7 has no such method, and Colab needs anywidget's metadata.
        data, metadata = AnyWidget._repr_mimebundle_(self) or ({}, {})
        data |= {"text/html": self.still()._repr_html_(), "text/plain": f"<{type(self).__name__}>"}
        return data, {**metadata, OURS: True}

    def _display_apart(self) -> None:
        """JupyterLite has no server to run the save hook, so the still is an output of its own.

        It then stands in for the widget whenever that is loading, or has lost its kernel.
        """
        data, metadata = self._repr_mimebundle_()
        still = f'<style>{ONE_OF_TWO}</style><div class="sl-still">{data.pop("text/html")}</div>'
        name = data.pop("text/plain")
        display(data, metadata=metadata, raw=True)
        display({"text/html": still, "text/plain": name}, raw=True)

    # None turns off the method that ipywidgets 7 has, which would leave out the still.
    _ipython_display_ = _display_apart if IN_BROWSER else None

    @observe("_view_count")
    def _views_changed(self, change: Any) -> None:
        if change.new > 0:
            self._on_screen.add(self)
        elif change.old:
            self._on_screen.discard(self)
            forget_output(self)

    def close(self) -> None:
        if self.comm is not None:
            self._on_screen.discard(self)
            self.layout.close()
        super().close()


def forget_output(widget: OurWidget) -> None:
    """Its output has been cleared, so take it out of `Out[n]` and `_n` too."""
    if (shell := get_ipython()) is None:
        return
    outputs = shell.user_ns.get("_oh", {})
    for number in [number for number, output in outputs.items() if output is widget]:
        del outputs[number]
        shell.user_ns.pop(f"_{number}", None)
        shell.user_ns_hidden.pop(f"_{number}", None)
