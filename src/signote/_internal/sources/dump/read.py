"""Opens a dump's file."""

import hashlib
import json
from pathlib import Path

import msgspec

from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.sources.archive import Archive, Member
from signote._internal.sources.dump.model import Dumped
from signote._internal.sources.dump.modules import is_name, module_files
from signote._internal.sources.limits import MAX_SOURCE_BYTES, MIB

_WRITE = "write it with `griffe dump PACKAGE -o FILE`"


def open_dump(path: Path) -> tuple[Archive, str]:
    """The dump's packages as Python files, and a digest of its text."""
    file, text = str(path), _text(path)
    try:
        members = {name: Member.of(code) for name, code in module_files(_packages(text, file))}
    except RecursionError:
        raise SignoteError("the dump is nested too deeply to read", _WRITE, file) from None
    return Archive(path.name, members), hashlib.sha256(text.encode()).hexdigest()[:32]


def _text(path: Path) -> str:
    try:
        if not path.is_file():
            raise SignoteError("there is no such file", f"check the path, or {_WRITE}", str(path))
        if path.stat().st_size > MAX_SOURCE_BYTES:
            message = f"the dump is larger than the limit of {MAX_SOURCE_BYTES // MIB} MiB"
            raise SignoteError(message, "dump one package, and without `--full`", str(path))
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise SignoteError(f"cannot read the dump: {error.strerror}", "check its permissions", str(path)) from None


def _packages(text: str, file: str) -> dict[str, Dumped]:
    try:
        data = json.loads(text)
        # With `-o {package}.json`, a file holds one package and not a table of them.
        if isinstance(data, dict) and data.get("kind") == "module":
            data = {data.get("name"): data}
        packages = msgspec.convert(data, dict[str, Dumped])
    except json.JSONDecodeError as error:
        raise SignoteError(f"the file is not valid JSON: {error.msg}", _WRITE, file, error.lineno) from None
    except (ValueError, TypeError, msgspec.ValidationError) as error:
        raise SignoteError(f"the file is not a griffe dump: {error}", _WRITE, file) from None
    if not packages or not all(is_name(name) and package.kind == "module" for name, package in packages.items()):
        raise SignoteError("the dump holds no package", f"{_WRITE}, and see that griffe reports no error", file)
    return packages
