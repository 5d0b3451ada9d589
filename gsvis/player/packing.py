"""JSON with NumPy arrays in it, as bytes. js/src/payload.js decodes them.

The format is a 4-byte length, a JSON header of that length, and the arrays. In the header,
`{"$array": [type, offset, length, kept]}` stands for a typed array: the first `kept` bytes of the
array that had the same position in the previous message, followed by `length` bytes of this one.
So an unchanged panel is not sent again, and of a growing one only the new frames are.
"""

import json
import struct
from typing import Any

import numpy as np


class Packer:
    """Packs the messages for one reader, who must decode all of them, in order."""

    def __init__(self) -> None:
        self._previous: list[bytes] = []

    def pack(self, header: dict[str, Any]) -> bytes:
        previous, arrays = iter(self._previous), []
        chunks: list[bytes] = []

        def refer(array: np.ndarray) -> dict[str, Any]:
            arrays.append(data := array.tobytes())
            kept, offset = _common_prefix_length(data, next(previous, b"")), sum(map(len, chunks))
            chunks.append(data[kept:])
            return {"$array": [array.dtype.name, offset, len(data) - kept, kept]}

        text = json.dumps(header, default=refer, separators=(",", ":"), allow_nan=False).encode()
        self._previous = arrays
        return b"".join([struct.pack("<I", len(text)), text, *chunks])


def _common_prefix_length(first: bytes, second: bytes) -> int:
    if first.startswith(second):
        return len(second)
    length = min(len(first), len(second))
    differs = np.frombuffer(first, np.uint8, length) != np.frombuffer(second, np.uint8, length)
    return int(differs.argmax()) if differs.any() else length
