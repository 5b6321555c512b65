"""The text of Word and PDF files, with a blank line between paragraphs."""

import io
import logging
import re
import zipfile

import regex

from sgnslab._warnings import warn
from sgnslab.errors import InputError
from sgnslab.formats import file_kinds
from sgnslab.formats.corpora.markup import page_text
from sgnslab.formats.input_file import File

MAX_WORD_XML = 25 * 2**20  # bytes; the parsed tree takes about 45 times as much memory
_BREAKS = "br[type='page'] => br\nbr[type='column'] => br"  # or the words around them would join
_NOTE_LINK = re.compile(r'<a href="#(?:foot|end)note-[^>]*>[^<]*</a>')

_UNKNOWN_LETTER = re.compile(r"\(cid:\d+\)|\0")
# A page's end, a column's end or wide spacing also leaves a gap, in the middle of a sentence.
_GAP_IN_SENTENCE = regex.compile(
    r"(?<=[\p{L}\p{N},;-]) *+\n\s*\n\f?(?=\p{Ll})|(?<=[^\n]{60}[\p{L},]) *+\n\n(?=\S)"
)
# pdfminer logs each oddity of a font or a colour, and Python prints what no handler takes.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())


def word_text(file: File) -> str:
    """The body with its tables and text boxes, and then the notes. Tracked changes are accepted."""
    import mammoth  # other formats need not wait for it

    content = _content(file)
    if content.startswith(file_kinds.OLD_OFFICE):
        raise InputError(
            f"{file.name!r} is locked with a password, or is in Word's old format. "
            "Open it in Word, and save it as .docx with no password."
        )
    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(p.file_size for p in parts if p.filename.endswith(".xml")) > MAX_WORD_XML:
            raise InputError(
                f"{file.name!r} holds more than the limit of {MAX_WORD_XML // 2**20} MB of text "
                "and formatting. Save it as .txt."
            )
        page = mammoth.convert_to_html(
            io.BytesIO(content),
            style_map=_BREAKS,
            include_embedded_style_map=False,
            convert_image=mammoth.images.img_element(lambda image: {}),
        )
    except (InputError, MemoryError):
        raise
    except Exception:  # damage shows as an error of any type
        raise _damaged(file, content, "a Word file") from None
    return page_text(_NOTE_LINK.sub("", page.value))


def pdf_text(file: File) -> str:
    """The text of every page, in the order that its layout suggests."""
    from pdfminer.high_level import extract_text  # other formats need not wait for it
    from pdfminer.layout import LAParams
    from pdfminer.pdfdocument import PDFEncryptionError

    content = _content(file)
    # With the default margin, a wide space in a justified line moves the rest of it elsewhere.
    layout = LAParams(char_margin=100, all_texts=True)
    try:
        text = extract_text(io.BytesIO(content), laparams=layout)
    except PDFEncryptionError:
        raise InputError(
            f"{file.name!r} is locked with a password. Open it, and save a copy with none."
        ) from None
    except MemoryError:
        raise
    except Exception:  # damage shows as an error of any type
        raise _damaged(file, content, "a PDF") from None
    text, unknown = _UNKNOWN_LETTER.subn("", text)
    _report_missing_text(file, text, unknown)
    return _GAP_IN_SENTENCE.sub("\n", text).replace("\f", "\n")


def _report_missing_text(file: File, text: str, unknown: int) -> None:
    remedy = "Run text recognition (OCR) on it first."
    pages = text.split("\f")[:-1]
    blank = sum(not page.strip() for page in pages)
    if blank == len(pages):
        message = f"{file.name!r} is a PDF with no text that can be read, as a scan is. {remedy}"
        if file.is_alone:
            raise InputError(message)
        warn(f"{message} It was left out.")
    elif 3 * blank > len(pages):
        warn(f"{file.name!r} has no text on {blank:,} of its {len(pages):,} pages. {remedy}")
    elif 20 * unknown > len(text):
        warn(f"The fonts of {file.name!r} do not say what {unknown:,} of its letters are. {remedy}")


def _content(file: File) -> bytes:
    with file.binary() as stream:
        return stream.read()


def _damaged(file: File, content: bytes, kind: str) -> InputError:
    cause = f"is damaged, cut short or not {kind}" if content else "is empty"
    return InputError(f"{file.name!r} {cause}. Save it again, or save its text as .txt.")
