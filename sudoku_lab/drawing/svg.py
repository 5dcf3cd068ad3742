"""The few SVG pieces that every picture is made of. All text is escaped here."""

import html
import re
from base64 import b64encode
from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

DARK = "[data-jp-theme-light=false]"  # how JupyterLab marks a dark theme
# Inside a widget the --jp colours follow the theme. In an <img> the fallbacks apply.
STYLE = """
.sl,.sl-player{--ink:var(--jp-content-font-color0,#111);--paper:var(--jp-layout-color0,#fff);
--soft:#61656b;--rule:#b9bdc3;--blue:#0b62b8;--red:#b53c00;--green:#14733b;--purple:#7a35ad}
[data-jp-theme-light=false] :is(.sl,.sl-player){--soft:#a9adb4;--rule:#565a61;
--blue:#74b9ff;--red:#ff9e64;--green:#6fd597;--purple:#d2a8ff}
.sl{display:block;max-width:100%;height:auto;fill:var(--ink);
font:14px system-ui,"Segoe UI",Helvetica,Arial,sans-serif}
.sl text{white-space:pre}.sl .mid{text-anchor:middle}.sl .end{text-anchor:end}
.sl .bold{font-weight:700}.sl .small{font-size:12px}
.sl .mono{font-family:Menlo,Consolas,"DejaVu Sans Mono",monospace}
.sl .paper{fill:var(--paper)}.sl .card{fill:#8882}.sl .soft{fill:var(--soft)}
.sl .blue{fill:var(--blue)}.sl .red{fill:var(--red)}.sl .green{fill:var(--green)}
.sl .wash{fill:#3d8fe033}.sl .glow{fill:#ffc40055}.sl .struck{text-decoration:line-through}
.sl .thin,.sl .thick,.sl .bright,.sl .alarm,.sl .slash,.sl .dashed{fill:none;stroke-linejoin:round}
.sl .thin{stroke:var(--rule)}.sl .slash{stroke:var(--red)}
.sl .thick{stroke:var(--ink);stroke-width:2}
.sl .bright{stroke:var(--blue);stroke-width:2.5}.sl .alarm{stroke:var(--red);stroke-width:2}
.sl .dashed{stroke-dasharray:3 3;stroke:var(--soft)}.sl .area{fill:#3d8fe055}
.sl .route{fill:none;stroke:var(--blue);stroke-width:5;stroke-linejoin:round;stroke-linecap:round}
.sl .faint{opacity:.6}.sl .link{fill:none;stroke:var(--soft);stroke-width:1.5}
.sl .halo{stroke:var(--paper);stroke-width:4;paint-order:stroke}
"""


class Picture(NamedTuple):
    """An SVG drawing with its size and its alt text. It displays in a notebook."""

    body: str
    width: float
    height: float
    alt: str

    def svg(self) -> str:
        """For a page that holds STYLE already."""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="sl" width="{self.width:g}" '
            f'height="{self.height:g}" viewBox="0 0 {self.width:g} {self.height:g}" '
            f'role="img" aria-label="{escape(self.alt)}">{self.body}</svg>'
        )

    def _repr_html_(self) -> str:
        # An <img> is the one form of SVG that an untrusted notebook shows.
        paper = f"<style>{STYLE}</style>{rect(0, 0, self.width, self.height, 'paper')}"
        data = b64encode(self._replace(body=paper + self.body).svg().encode()).decode()
        return f'<img alt="{escape(self.alt)}" src="data:image/svg+xml;base64,{data}">'

    def __repr__(self) -> str:
        return f"<Picture: {self.alt}>"


def escape(words: object) -> str:
    """Text that stays text. One control character would spoil a whole SVG, so those go too."""
    text = html.escape(str(words))
    return text if text.isprintable() else NOT_XML.sub("\ufffd", text)


def text(x: float, y: float, words: object, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" class="{style}">{escape(words)}</text>'


def glyphs(spots: list[tuple[int, int, str]], size: float, style: str) -> str:
    """Many single characters in one element, which a browser lays out far more quickly."""
    if not spots:
        return ""
    xs, ys, chars = zip(*spots)
    places = f'x="{" ".join(map(str, xs))}" y="{" ".join(map(str, ys))}" font-size="{size:.1f}"'
    return f'<text {places} class="mid {style}">{escape("".join(chars))}</text>'


def rect(x: float, y: float, width: float, height: float, style: str, corner: float = 0) -> str:
    shape = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="{corner:.0f}"'
    return f'<rect {shape} class="{style}"/>'


def lines(strokes: Iterable[Iterable[Point]], style: str) -> str:
    path = "".join("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in stroke) for stroke in strokes)
    return f'<path d="{path}" class="{style}"/>' if path else ""
