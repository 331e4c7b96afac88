"""What is slow to prepare from a library's data, kept in the data folder for the next process."""

import inspect
import marshal
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from isal.isal_zlib import crc32

CHECKSUM_BYTES = 4


def prepared(folder: Path | None, name: str, inputs: object, make: Callable[[], Any]) -> Any:
    """What `make` gives from these `inputs`. A file that is missing, damaged or cannot be written only costs time."""
    if folder is None:
        return make()
    path = folder / f"{name}.cache"
    # What is made gets its form from the module that makes it, and from `marshal`.
    inputs = inputs, crc32(Path(inspect.getfile(make)).read_bytes()), marshal.version
    with suppress(OSError, EOFError, ValueError):
        stored = memoryview(path.read_bytes())
        if stored[:CHECKSUM_BYTES] == _checksum(stored[CHECKSUM_BYTES:], inputs):
            return marshal.loads(stored[CHECKSUM_BYTES:])
    made = make()
    data = marshal.dumps(made)
    with suppress(OSError), tempfile.TemporaryDirectory(dir=folder, prefix=".crawlsite-") as scratch:
        draft = Path(scratch, "draft")
        draft.write_bytes(_checksum(memoryview(data), inputs) + data)
        draft.replace(path)
    return made


def _checksum(data: memoryview, inputs: object) -> bytes:
    """It covers the inputs too, so that a change to them is not hidden by an old file."""
    return crc32(data, crc32(repr(inputs).encode())).to_bytes(CHECKSUM_BYTES)
