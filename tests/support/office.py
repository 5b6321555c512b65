"""The smallest Word and PDF files that hold some text."""

from files import zipped

_WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*parts):
    """Each part is text, or XML if it begins with a tag."""
    return f"<w:p>{''.join(part if part.startswith('<') else run(part) for part in parts)}</w:p>"


def word_file(*blocks, footnote=""):
    note = f'<w:footnote w:id="1">{paragraph(footnote)}</w:footnote>'
    body = f"<w:body>{''.join(blocks)}</w:body>"
    return zipped(
        {
            "word/document.xml": f"<w:document {_WORD}>{body}</w:document>",
            "word/footnotes.xml": f"<w:footnotes {_WORD}>{note}</w:footnotes>",
        }
    )


def pdf_file(*pages, spacing=14, trailer=""):
    """Each page is its lines of text, in 12-point type."""
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    font = "<</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >>"
    objects = ["<</Type /Catalog /Pages 2 0 R>>", f"<</Type /Pages /Kids [{kids}]>>"]
    for page in pages:
        lines = "".join(f"({line}) Tj T* " for line in page.split("\n"))
        drawn = f"BT /F 12 Tf {spacing} TL 50 700 Td {lines}ET"
        sheet = f"/MediaBox [0 0 612 792] /Resources {font} /Contents {len(objects) + 2} 0 R"
        objects += [
            f"<</Type /Page {sheet}>>",
            f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream",
        ]
    text, index = "%PDF-1.4\n", f"xref\n1 {len(objects)}\n"
    for number, content in enumerate(objects, 1):
        index += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<</Root 1 0 R {trailer}>>\nstartxref\n{len(text)}\n%%EOF\n"
    return (text + index + end).encode()
