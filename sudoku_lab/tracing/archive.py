"""Keep millions of snapshots in little memory.

A search seldom meets the same state twice, so equal snapshots are too rare to be worth sharing.
But each is much like the one before, so a block of them compresses very well, whatever they are.
"""

import io
import pickle
import zlib
from collections import deque
from contextlib import suppress
from functools import lru_cache
from typing import Any

from .snapshots import WHOLE, Excerpt, Instance

BLOCK = 256  # entries that are packed together
LOOSE = 128 * BLOCK  # entries at the start that are never packed, so a short run pays nothing
LONG_TEXT = 200  # characters
LONG_NUMBER = 2**256
COPIED = {tuple, list, set, dict, deque, bool, type(None), Excerpt, Instance}


class Packer(pickle.Pickler):
    """Copies plain data only. Any other object is put aside, and comes back as itself.

    A long text or number is put aside too, or every block would have its own copy.
    """

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.aside: dict[int, Any] = {}

    def persistent_id(self, value: Any) -> int | None:
        kind = type(value)
        if kind in COPIED or (kind is int and -LONG_NUMBER < value < LONG_NUMBER):
            return None
        if kind is str:
            is_copied = len(value) <= LONG_TEXT
        elif kind is frozenset:
            is_copied = len(value) <= WHOLE
        else:
            is_copied = kind is float and value == value  # a copy of nan would look like a change
        if is_copied:
            return None
        self.aside[id(value)] = value
        return id(value)


class Unpacker(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, aside: dict[int, Any]) -> None:
        super().__init__(file)
        self.aside = aside

    def persistent_load(self, key: int) -> Any:
        return self.aside[key]


class Block:
    """Some entries, compressed."""

    __slots__ = ("data", "aside")

    def __init__(self, entries: list[Any]) -> None:
        file = io.BytesIO()
        packer = Packer(file)
        packer.dump(entries)
        self.data, self.aside = zlib.compress(file.getvalue(), level=1), packer.aside

    def entries(self) -> Any:
        return Unpacker(io.BytesIO(zlib.decompress(self.data)), self.aside).load()


class Archive(list[Any]):
    """A list that is written as any other, and read by index alone.

    A packed entry's place holds its Block, until something else is written there.
    """

    def __init__(self) -> None:
        super().__init__()
        self._packed_until = LOOSE
        # Readers go through neighbours in order, or come back to a sample from all over the run.
        entries = lru_cache(maxsize=16)(Block.entries)
        self._entry = lru_cache(maxsize=4096)(lambda block, place: entries(block)[place])

    def __getitem__(self, index: Any) -> Any:
        entry = super().__getitem__(index)
        return self._entry(entry, index % len(self) % BLOCK) if type(entry) is Block else entry

    def pack(self) -> None:
        """Pack each block that has filled up."""
        while self._packed_until + BLOCK <= len(self):
            places = slice(self._packed_until, self._packed_until + BLOCK)
            with suppress(RecursionError):  # a member of a set may be nested to any depth
                self[places] = [Block(self[places])] * BLOCK
            self._packed_until += BLOCK
