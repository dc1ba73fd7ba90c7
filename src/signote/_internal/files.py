"""Reading text as people save it, placing a path in its project, and writing files whole or not at all."""

import codecs
import glob
import io
import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from signote._internal.errors import SignoteError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


def decode(data: bytes, file: str, errors: str = "strict") -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, without a byte order mark and with `\\n` for every line end."""
    try:
        return data.decode(json.detect_encoding(data), errors).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SignoteError("the file is not Unicode text", "save it as UTF-8", file, line) from None


def encode_like(text: str, saved: bytes) -> bytes:
    """A file's new text, in the encoding and with the line ends that it was saved with."""
    stream = io.TextIOWrapper(io.BytesIO(saved), json.detect_encoding(saved), newline="")
    return text.replace("\n", "\r\n" if stream.readline().endswith("\r\n") else "\n").encode(stream.encoding)


def append_lines(saved: bytes, file: str, lines: str) -> bytes:
    """A file with more lines at its end, in its own encoding and with its own line ends."""
    return encode_like(decode(saved, file).removesuffix("\n") + "\n" + lines, saved)


def splice(saved: bytes, start: int, stop: int, text: str) -> bytes:
    """`text`, with the line ends of the first line, in place of the lines from `start` up to `stop`, counted from 0."""
    mark = next(filter(saved.startswith, _MARKS), b"")
    encoding = _MARKS.get(mark) or json.detect_encoding(saved)
    lines = io.StringIO(saved[len(mark) :].decode(encoding), newline="").readlines()
    lines[start:stop] = [text.replace("\n", "\r\n") if lines and lines[0].endswith("\r\n") else text]
    return mark + "".join(lines).encode(encoding)


def resolve_inside(path: Path | str, folder: Path) -> Path | None:
    """Where a path leads once all symbolic links are followed, or None if that is outside. Neither has to exist."""
    real = Path(os.path.realpath(path))
    return real if real.is_relative_to(os.path.realpath(folder)) else None


def is_inside(path: Path | str, folder: Path) -> bool:
    return resolve_inside(path, folder) is not None


def checkout_root(folder: Path) -> Path | None:
    """The nearest folder with a `.git`, found without git, which may be missing or refuse it."""
    folder = Path(os.path.realpath(folder))
    return next((place for place in (folder, *folder.parents) if (place / ".git").exists()), None)


def leads_outside(file: str) -> SignoteError:
    return SignoteError("the path leads outside the project", "replace the symbolic link with the thing itself", file)


def project_file(root: Path, file: str) -> Path:
    """Where to write one of a project's files. Raises SignoteError if a link leads that outside."""
    if not is_inside(root / file, root):
        raise leads_outside(file)
    return root / file


def remove_drafts(path: Path) -> None:
    """Delete what `write_atomically` left when it was killed: for one file, or for all files in a folder."""
    folder, name = (path, "*") if path.is_dir() else (path.parent, glob.escape(path.name))
    for draft in folder.glob(f".{name}.{'[0-9a-f]' * 8}.tmp"):
        with suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that no reader and no crash finds it half written. It keeps its permissions."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise SignoteError(
            f"cannot write the file: {error.strerror}", "check the path, its permissions and the free space", str(path)
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()
