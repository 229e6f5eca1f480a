"""Unpacking a zip archive in memory, within the limits. Workbooks and `.rosz` files are zips."""

import io
import zipfile
import zlib

from combat_es.errors import Refused
from combat_es.limits import at_most
from combat_es.roster import limits


def unpacked(data: bytes) -> dict[str, bytes]:
    """The archive's files, by name."""
    # Counted before the directory is read, since reading it takes memory for each entry.
    at_most(limits.ARCHIVE_FILES, data.count(b"PK\x01\x02"), "files in an archive")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            size = sum(member.file_size for member in members)
            at_most(limits.UNPACKED_BYTES, size, "bytes when unpacked")
            return {member.filename: _read(archive, member) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError):
        raise Refused(
            "This is a zip archive or a workbook, but it is damaged or has a password.",
            "Save it again, or from a spreadsheet as CSV.",
        ) from None


def repacked(files: dict[str, bytes]) -> io.BytesIO:
    """An archive of files that have been checked, for a library that opens one itself."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # The stated size may be false. Only these two methods stop at the size that is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused("This archive is packed in an unusual way.", "Unpack it first.")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)
