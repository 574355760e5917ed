"""Word's .docx. Tracked changes are accepted, and a field is read as the text that it shows."""

import io
import zipfile
import zlib

from scisumm.errors import InputError
from scisumm.files import limits
from scisumm.inputs.documents.outline import Outline
from scisumm.inputs.readers.html.reader import read_html
from scisumm.inputs.readers.pandoc import program


def read_word(data: bytes, name: str, citing: bool = False) -> Outline:
    page = program.to_html(_text_parts(data, name), name, "docx", "--track-changes=accept")
    return read_html(page, name, citing)


def _text_parts(data: bytes, name: str) -> bytes:
    """The archive without its pictures and attachments, unpacked within the limit."""
    packed = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w") as copy:
            parts = {one.filename: one for one in source.infolist()}
            kept = [part for path, part in parts.items() if path.endswith((".xml", ".rels"))]
            limits.check_size(name, sum(part.file_size for part in kept), "of text when unpacked")
            if any(part.compress_type > zipfile.ZIP_DEFLATED for part in kept):
                raise zipfile.BadZipFile  # Word uses no other method, and those have no limit
            for part in kept:
                with source.open(part) as file:  # the stated size may be a lie
                    copy.writestr(part.filename, file.read(part.file_size))
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        raise InputError(
            f"{name}: not a Word file that can be read: it is damaged, needs a password, or is an "
            "old .doc. Save it again as .docx."
        ) from error
    return packed.getvalue()
