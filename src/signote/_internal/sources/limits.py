"""How much signote is willing to read. Each limit lies well above real use."""

from signote._internal.errors import SignoteError

MIB = 1 << 20
MAX_FILE_BYTES = 32 * MIB
MAX_SOURCE_BYTES = 512 * MIB
"""The Python files of one archive, unpacked."""
MAX_ARCHIVE_BYTES = 8192 * MIB
"""A whole download, and all that an archive would unpack to."""
MAX_ARCHIVE_FILES = 200_000


def too_large(file: str) -> SignoteError:
    return SignoteError(
        f"the file is larger than the limit of {MAX_FILE_BYTES // MIB} MiB",
        "split it or, if it is a module outside the API, name it in `exclude`",
        file,
    )
