"""Encodes a snapshot as text that chat apps do not alter, for URL fragments and history entries."""

import binascii
import re
import zlib

from snapcheck.serialization import errors
from snapcheck.serialization.snapshot import (
    MAX_SNAPSHOT_BYTES,
    TOO_LARGE_MESSAGE,
    Snapshot,
    deserialize_snapshot,
    serialize_snapshot,
)
from snapcheck.serialization.versions import FORMAT_VERSION

LINK_PREFIX = "snap"
_MAX_SEGMENT_LENGTH = 100  # iOS may not linkify a longer segment without a hyphen

# Deflate's preset dictionaries. Each is part of its format: changing one byte breaks every link.
_FORMAT_1 = (
    b'"card":{"do":"act","with":{"label":"Swing axe","effect":2,"who":"end round"},"answers":[['
    b'"scene":{"name":"threat":"actions":[{"label":"supports":["West near ","East far "],"minor":'
    b'"text":"everyone","save":true,"harm":"damage","fate":"initial":"worse":"disastrous":"final":'
    b'"options":{"ceiling":false,"cascade":true,"graded":true,"save_name":"difficulty":'
    b'"trip_margin":"metric":true,"falls":{"method":"first_die":Goblin Orc Bandit Skeleton Cleric '
    b'{"snapcheck":1,"fight":{"name":"spaces":"depth":"round":2,"momentum":3,"lost":[0,1],'
    b'"frayed":[2],"worn":[4],"gaps":[5],"creatures":[{"id":1,"name":"Fighter","side":"party",'
    b'"place":3,"status":"landed","status":"falling","fall":{"height":300,"round":2,"rolled":true},'
    b'"holding":true,"acted":true,"balanced":true,"flies":true,"bonus":2,"initiative":1,"hp":2,'
    b'"hurt":1},{"id":2,"name":"Rogue","side":"party","place":4},{"id":3,"name":"Wizard",'
    b'"side":"party","place":5},{"id":4,"name":"Gnoll 1","place":8},{"id":1'
)
_FORMAT_2 = _FORMAT_1 + (
    b'"stout":true,"one_a_round":true,"save_method":"under","by_sides":true,"habit":"'
    b'"has_snapped":true,"turn":[],"opening":{}},"notes":["{"snapcheck":2,"from":"","name":"'
    b'Bridge","fight":{"is_split":true,"temp":5,"down":true,"speed":4,"size":"large","note":0,'
    b'"hidden":true,"tags":[{"name":"prone","rounds":1}]},{"id":"moved":10,"has_gone":true,'
    b'"bonus":1,"score":1,"initiative":1,"initiative_bonus":2,"hp":2,"hurt":1,"armour":1'
)
_DICTIONARIES = {1: _FORMAT_1, 2: _FORMAT_2, 3: _FORMAT_2 + b'{"snapcheck":3,"from":"'}


def encode_link(snapshot: Snapshot) -> str:
    return compress_link(serialize_snapshot(snapshot))


def compress_link(raw: bytes) -> str:
    deflate = zlib.compressobj(9, wbits=-15, zdict=_DICTIONARIES[FORMAT_VERSION])
    text = binascii.b2a_base64(deflate.compress(raw) + deflate.flush(), newline=False).decode()
    body = text.rstrip("=").replace("Z", "Z0").replace("+", "Z1").replace("/", "Z2")
    header = f"{LINK_PREFIX}{FORMAT_VERSION}-{len(body)}-{_compute_checksum(body)}"
    starts = range(0, len(body), _MAX_SEGMENT_LENGTH)
    return "-".join([header, *(body[start : start + _MAX_SEGMENT_LENGTH] for start in starts)])


def extract_link(text: str) -> str:
    """Return the link in `text` without the surrounding text, after verifying its checksum."""
    if len(text) > 2 * MAX_SNAPSHOT_BYTES:
        raise errors.DataTooLargeError(TOO_LARGE_MESSAGE)
    text = re.sub(r"\s|%[0-9A-Fa-f]{2}|[\u00ad\u200b-\u200f]", "", text.replace("%23", "#"))
    prefix = re.search(rf"(?:^|#){LINK_PREFIX}([0-9]{{1,9}})-", text)
    if not prefix:
        fragment = text.rpartition("#")[2]
        quoted, letters = errors.quote_value(fragment), fragment.rstrip("0123456789.")
        if letters and LINK_PREFIX.startswith(letters):
            raise errors.TruncatedLinkError(f"it ends at {quoted}")
        detail = f" ({quoted})" if fragment else ""
        raise errors.UnrecognizedFormatError(f"It is not a Snapcheck link to an encounter{detail}.")
    if int(prefix[1]) > FORMAT_VERSION:
        raise errors.UnsupportedVersionError(f"format {prefix[1]}")
    rest = text[prefix.end() :]
    header = re.match(r"([0-9]{1,9})-([0-9a-f]{8})-", rest)
    if not header:
        quoted = errors.quote_value(prefix[0].lstrip("#") + rest)
        if re.fullmatch(r"[0-9]*-?[0-9a-f]{0,8}\W*", rest):
            raise errors.TruncatedLinkError(f"it ends at {quoted}")
        raise errors.AlteredLinkError(f"it starts with {quoted}")
    length, body = int(header[1]), rest[header.end() :].replace("-", "")
    if (missing_count := length - len(body.rstrip(".,;:!?)>]\"'…"))) > 0:
        raise errors.TruncatedLinkError(f"{missing_count:,} of {length:,} characters missing")
    if not body[:length].isascii() or _compute_checksum(body[:length]) != header[2]:
        raise errors.AlteredLinkError(f"its checksum is not {header[2]}")
    return f"{prefix[0].lstrip('#')}{header[0]}{body[:length]}"


def get_fingerprint(link: str) -> str:
    """Return the length and checksum fields, which identify `link`."""
    return "-".join(link.split("-", 3)[1:3])


def decode_link(text: str) -> Snapshot:
    return deserialize_snapshot(decompress_link(text))


def decompress_link(text: str) -> bytes:
    prefix, _, _, body = extract_link(text).split("-")[:4]
    dictionary = _DICTIONARIES.get(int(prefix.removeprefix(LINK_PREFIX)), b"")
    inflate = zlib.decompressobj(wbits=-15, zdict=dictionary)
    try:
        base64 = body.replace("Z2", "/").replace("Z1", "+").replace("Z0", "Z") + "=="
        # Stop one byte past the limit, which is enough for the caller to reject it.
        return inflate.decompress(binascii.a2b_base64(base64), MAX_SNAPSHOT_BYTES + 1)
    except binascii.Error, zlib.error:
        raise errors.AlteredLinkError("its data does not decompress") from None


def _compute_checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"
