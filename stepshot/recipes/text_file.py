"""The one place where a user's file becomes text."""

import re
import unicodedata
from pathlib import Path

from stepshot.errors import BadInput

# What editors and spreadsheets save in the West and in Japan. Short files fit many rarer ones by chance.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp932", "euc_jp", "cp1252"]
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\x1a]")


def read_text(path: Path, max_bytes: int) -> str:
    """The file's text in NFC, with `\\n` line ends."""
    from charset_normalizer import from_bytes

    readings = from_bytes(_read_bytes(path, max_bytes), cp_isolation=ENCODINGS, threshold=1.0)
    # `.best()` takes some UTF-8 recipes with a "Pâté" in them for Japanese. Valid UTF-8 is never chance.
    decoded = min(readings, key=lambda text: text.encoding != "utf_8" or "\0" in str(text), default=None)
    if decoded is None or _BINARY.search(str(decoded)):
        raise BadInput(path, "is not a text file; save it as plain text in UTF-8")
    text = _INVISIBLE.sub("", "\n".join(str(decoded).splitlines()))
    if not text.strip():
        raise BadInput(path, "is empty")
    return unicodedata.normalize("NFC", text)


def _read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except FileNotFoundError:
        raise BadInput(path, "no such file") from None
    except OSError as error:
        raise BadInput(path, f"cannot be read ({error.strerror})") from None
    if len(data) > max_bytes:
        raise BadInput(path, f"is larger than the limit of {max_bytes / 1e6:g} MB for this kind of file")
    return data
