"""A pull parser for a JSON file that is too large to hold in memory."""

import codecs
import json
import re
from collections.abc import AsyncIterator
from typing import Any, Protocol

from snapcheck.serialization.decode import parse_json

CHUNK_BYTES = 256_000

_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_SCALAR = re.compile(rf"{_STRING}|[-+.\w]++(?=[^-+.\w])")
_UP_TO_BRACKET = re.compile(rf'(?:[^][{{}}"]++|{_STRING})*+([][{{}}])')


class ReadableFile(Protocol):
    """A file that is read in chunks."""

    @property
    def size(self) -> int: ...

    async def read_bytes(self, offset: int, byte_count: int) -> bytes: ...


class JsonStream:
    """Iterates over objects and arrays, and parses one value at a time.

    Every method raises ValueError if the JSON is malformed or truncated, or if a value that it has
    to parse is longer than `max_value_length` characters.
    """

    def __init__(self, file: ReadableFile, max_value_length: int) -> None:
        self._file, self._max_value_length = file, max_value_length
        self._decoder: codecs.IncrementalDecoder | None = None
        self._buffer, self._index = "", 0
        self.offset = 0  # bytes read so far

    async def iterate_keys(self) -> AsyncIterator[str]:
        """Yield each key of an object. The caller must consume its value before the next."""
        async for _ in self._iterate_members("{", "}"):
            key = await self.read_value()
            if not isinstance(key, str):
                raise ValueError(f"Expected a key, not {key!r}.")
            await self._consume_character(":")
            yield key

    def iterate_items(self) -> AsyncIterator[None]:
        """Yield before each item of an array. The caller must consume the item."""
        return self._iterate_members("[", "]")

    async def read_value(self) -> Any:
        is_container = await self.peek_character() in "[{"
        while (end := self._find_end(is_container)) is None:
            if len(self._buffer) - self._index > self._max_value_length:
                raise ValueError(f"A value is longer than {self._max_value_length} characters.")
            await self._fill_buffer()
        text, self._index = self._buffer[self._index : end], end
        return parse_json(text) if is_container else json.loads(text)

    async def _iterate_members(self, open_bracket: str, close_bracket: str) -> AsyncIterator[None]:
        await self._consume_character(open_bracket)
        if await self.peek_character() == close_bracket:
            await self._consume_character(close_bracket)
            return
        yield
        while await self._consume_character(f",{close_bracket}") == ",":
            yield

    def _find_end(self, is_container: bool) -> int | None:
        """Return the end index of the next value, or None if it is not all in the buffer."""
        if not is_container:
            scalar = _SCALAR.match(self._buffer, self._index)
            return scalar.end() if scalar else None
        index, depth = self._index, 0
        while bracket := _UP_TO_BRACKET.match(self._buffer, index):
            index, depth = bracket.end(), depth + (1 if bracket[1] in "[{" else -1)
            if depth == 0:
                return index
        return None

    async def _consume_character(self, allowed: str) -> str:
        character = await self.peek_character()
        if character not in allowed:
            raise ValueError(f"Expected one of {allowed!r}, not {character!r}.")
        self._index += 1
        return character

    async def peek_character(self) -> str:
        """Return the next character that is not white space."""
        while not (match := _NOT_SPACE.search(self._buffer, self._index)):
            self._index = len(self._buffer)
            await self._fill_buffer()
        self._index = match.start()
        return match[0]

    async def _fill_buffer(self) -> None:
        """At least double the unread text, so that rescanning a long value stays linear."""
        unread = self._buffer[self._index :]
        chunk = await self._file.read_bytes(self.offset, max(CHUNK_BYTES, len(unread)))
        if not chunk:
            raise ValueError(f"The JSON ends early, at byte {self.offset}.")
        self._decoder = self._decoder or codecs.getincrementaldecoder(json.detect_encoding(chunk))()
        self._buffer, self._index = unread + self._decoder.decode(chunk), 0
        self.offset += len(chunk)
