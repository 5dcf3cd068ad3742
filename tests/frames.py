"""Ways to look at a stepper's frames without a browser."""

from xml.etree import ElementTree

from tests.internals import Renderer, still


def panels(search, step, line=0, by_line=False, **options):
    """Each panel's alt text, by its name."""
    frame = Renderer([search], **options).frame(step, line, by_line or line != 0)
    return alts(frame)


def alts(frame):
    return {name: panel.alt for name, panel in frame.lanes[0].items()}


def by_lines(renderer, steps=None):
    """Every frame of line-by-line mode, in order."""
    for step in steps or range(renderer.last + 1):
        for line in range(renderer.lines_after(step) + 1):
            yield renderer.frame(step, line, by_line=True)


def check_frames(renderer, frames):
    """Every frame fills the same slots, and makes a still picture that is well-formed."""
    slots = renderer.frame(0).slots.keys()
    for frame in frames:
        assert frame.slots.keys() == slots
        ElementTree.fromstring(still(renderer, frame).svg())
