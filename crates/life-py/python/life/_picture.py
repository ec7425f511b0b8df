"""Pictures, for notebooks and for files."""

import base64
import os
from dataclasses import dataclass, field
from typing import Literal

from . import _native
from ._arguments import DEFAULT_LIMITS, Count, Path, View, box, whole

MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml", "gif": "image/gif"}
MOST_PIXELS = 10**8


@dataclass(frozen=True)
class Picture:
    """The bytes of a picture's file. A notebook shows it."""

    format: Literal["png", "svg", "gif"]
    data: bytes = field(repr=False)

    def save(self, path: Path) -> None:
        """Writes it to a file, whose extension must be its format's."""
        if os.path.splitext(path)[1].lower() not in ("", f".{self.format}"):
            raise ValueError(
                f"this picture needs a name that ends in .{self.format}; "
                "draw() makes PNG, draw(format='svg') SVG, and animate() GIF"
            )
        _native.save_bytes(self.data, path, DEFAULT_LIMITS)

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None

    def _repr_html_(self) -> str | None:
        """Not every kind of notebook shows the other formats on their own."""
        if self.format == "png":
            return None
        data = base64.b64encode(self.data).decode()
        return f'<img alt="A Life pattern" src="data:{MEDIA_TYPES[self.format]};base64,{data}">'


class Look:
    """The part of a pattern that is drawn, and its size and colours."""

    def __init__(
        self,
        view: View | None,
        size: Count | None,
        cell_size: Count | None,
        color: str | None,
        background: str | None,
        grid_lines: bool | None,
        caption: bool,
    ) -> None:
        self.view = None if view is None else box(view)
        self.size = None if size is None else whole("size", size, 8, MOST_PIXELS)
        self.cell_size = None if cell_size is None else whole("cell_size", cell_size, 1, 10**4)
        self.color = color
        self.background = background
        self.grid_lines = None if grid_lines is None else bool(grid_lines)
        self.caption = bool(caption)
