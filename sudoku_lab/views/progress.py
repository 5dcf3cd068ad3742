"""A progress bar that is gone once the work ends. It is no widget, so none can be saved."""

import sys
from collections.abc import Iterator, Sequence
from typing import TypeVar

from IPython.core.getipython import get_ipython
from IPython.display import display

Item = TypeVar("Item")


def with_progress(items: Sequence[Item]) -> Iterator[Item]:
    output = display({}, raw=True, display_id=True) if hasattr(get_ipython(), "kernel") else None

    def show(percent: str) -> None:
        if output:
            bar = f'<progress max="100" value="{percent[:-1]}"></progress> {percent}'
            output.update({"text/html": bar, "text/plain": percent} if percent else {}, raw=True)
        elif sys.stderr.isatty():
            print(f"{percent:4}", end="\r", file=sys.stderr, flush=True)

    try:
        for done, item in enumerate(items):
            if done % max(1, len(items) // 100) == 0:
                show(f"{done / len(items):.0%}")
            yield item
    finally:
        show("")
