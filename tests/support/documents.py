"""Builds Word and PDF files."""

import io

from docx import Document
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

CHINESE_FONT = "STSong-Light"
registerFont(UnicodeCIDFont(CHINESE_FONT))


def build_word_file(add_content):
    document = Document()
    add_content(document)
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def build_pdf(pages):
    """A page is a PIL image or a list of printed lines, each (text, size) or (text, size, font)."""
    canvas = Canvas(buffer := io.BytesIO())
    for page in pages:
        if isinstance(page, list):
            for index, (text, size, *font) in enumerate(page):
                canvas.setFont(font[0] if font else "Helvetica" if text.isascii() else CHINESE_FONT, size)
                canvas.drawString(60, 780 - 18 * index, text)
        else:
            canvas.drawInlineImage(page, 0, 0)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()
