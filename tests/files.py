"""Small files, made on the spot."""

import io
import struct
import zipfile
import zlib

import pybit7z
from PIL import Image, ImageDraw

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
OFD = 'xmlns:ofd="http://www.ofdspec.org/2016"'
PICTURE = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n"
CHINESE_FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font"
    "/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>>>]>>"
)
PASSWORD = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"


def drawn(text, x=50, line=0, size=10):
    """Text for a page of `pdf`. A Chinese character is `size` wide."""
    shown = f"/L {size} Tf ({text})" if text.isascii() else f"/C {size} Tf <{text.encode('utf-16-be').hex()}>"
    return f"BT {x} {780 - 16 * line} Td {shown} Tj ET\n"


def lines(*texts):
    return "".join(drawn(text, line=line) for line, text in enumerate(texts))


def pdf(*pages, title="", trailer="", embedded=None):
    fonts = f"<</Font<</C {CHINESE_FONT}/L<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        f"<</Title<feff{title.encode('utf-16-be').hex()}>>>",
        fonts,
    ]
    for page in pages:
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources 4 0 R/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
    if embedded:
        name, content = embedded
        objects.append(f"<</Filter/ASCIIHexDecode/Length {2 * len(content)}>>\nstream\n{content.hex()}\nendstream")
        file = f"({name})<</Type/Filespec/F({name})/EF<</F {len(objects)} 0 R>>>>"
        objects[0] = f"<</Type/Catalog/Pages 2 0 R/Names<</EmbeddedFiles<</Names[{file}]>>>>>>"
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, each in enumerate(objects, start=1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R/Info 3 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + table + end).encode()


def picture(*texts, size=(420, 420), turn=0, format="PNG"):
    """Lines of English on white."""
    paper, out = Image.new("L", size, "white"), io.BytesIO()
    for line, text in enumerate(texts):
        ImageDraw.Draw(paper).text((20, 40 + 36 * line), text, font_size=22)
    paper.rotate(turn, expand=True, fillcolor="white").save(out, format)
    return out.getvalue()


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def seven_zipped(parts, password="", hide_names=False):
    """A solid 7z."""
    library = pybit7z.Bit7zLibrary(pybit7z.default_lib7zip())
    archive = pybit7z.BitArchiveWriter(library, pybit7z.FormatSevenZip)
    archive.set_solid_mode(True)
    archive.set_compression_level(pybit7z.BitCompressionLevel.Fastest)
    scope = pybit7z.EncryptionScope.DataAndHeaders if hide_names else pybit7z.EncryptionScope.DataOnly
    archive.set_password(password, scope)
    for name, content in parts.items():
        archive.add_file(content.encode() if isinstance(content, str) else content, name)
    return archive.compress_to()


def rar(parts, volume=False):
    """RAR 4, uncompressed. A name is in GBK and Unicode, as WinRAR writes it, unless it is given as bytes.

    A volume's last file goes on in the next.
    """

    def block(kind, flags, fields=b""):
        header = struct.pack("<BHH", kind, flags, 7 + len(fields)) + fields
        return struct.pack("<H", zlib.crc32(header) & 0xFFFF) + header

    body = b"Rar!\x1a\x07\0" + block(0x73, volume, bytes(6))
    for place, (name, content) in enumerate(parts.items(), start=1):
        flags = 0x8000 | 2 * (volume and place == len(parts))
        if isinstance(name, str):
            wide = name.encode("utf-16-le")
            fours = b"".join(b"\xaa" + wide[at : at + 8] for at in range(0, len(wide), 8))
            name, flags = name.encode("gbk", "replace") + b"\0\0" + fours, flags | 0x200
        about = (len(content), len(content), 2, zlib.crc32(content), 0, 29, 0x30, len(name), 0x20)
        body += block(0x74, flags, struct.pack("<IIBIIBBHI", *about) + name) + content
    return body + block(0x7B, 0x4000)


def word_body(*blocks):
    """A block is a paragraph, or a table as a list of rows."""

    def paragraph(text):
        return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"

    def table(rows):
        cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
        return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"

    return "<w:body>" + "".join(paragraph(b) if isinstance(b, str) else table(b) for b in blocks) + "</w:body>"


def docx(*blocks, **parts):
    schemas = "http://schemas.openxmlformats.org"
    main = f'Type="{schemas}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"'
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{schemas}/package/2006/content-types"/>',
            "_rels/.rels": f'<Relationships xmlns="{schemas}/package/2006/relationships">'
            f'<Relationship Id="r1" {main}/></Relationships>',
            "word/document.xml": f"<w:document {WORD}>{word_body(*blocks)}</w:document>",
            **parts,
        }
    )


def docx_with(png, text=""):
    """A paragraph, and a picture pasted under it."""
    schemas = "http://schemas.openxmlformats.org"
    relations = f"{schemas}/officeDocument/2006/relationships"
    drawing = (
        f'<w:p><w:r><w:drawing><wp:inline xmlns:wp="{schemas}/drawingml/2006/wordprocessingDrawing">'
        f'<wp:extent cx="9000" cy="9000"/><a:graphic xmlns:a="{schemas}/drawingml/2006/main"><a:graphicData>'
        f'<pic:pic xmlns:pic="{schemas}/drawingml/2006/picture"><pic:blipFill>'
        f'<a:blip xmlns:r="{relations}" r:embed="p"/>'
        "</pic:blipFill></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r></w:p></w:body>"
    )
    parts = {
        "word/document.xml": f"<w:document {WORD}>{word_body(text).replace('</w:body>', drawing)}</w:document>",
        "word/_rels/document.xml.rels": f'<Relationships xmlns="{schemas}/package/2006/relationships">'
        f'<Relationship Id="p" Type="{relations}/image" Target="media/1.png"/></Relationships>',
        "word/media/1.png": png,
    }
    return docx(**parts)


def ofd(*pages, title="", common="", parts=None):
    """A page is the XML of its objects."""
    listed = "".join(f'<ofd:Page BaseLoc="Pages/{number}.xml"/>' for number in range(len(pages)))
    about = f"<ofd:DocInfo><ofd:Title>{title}</ofd:Title></ofd:DocInfo><ofd:DocRoot>/Doc_0/Document.xml</ofd:DocRoot>"
    return zipped(
        {
            "OFD.xml": f"<ofd:OFD {OFD}><ofd:DocBody>{about}</ofd:DocBody></ofd:OFD>",
            "Doc_0/Document.xml": f"<ofd:Document {OFD}>{common}<ofd:Pages>{listed}</ofd:Pages></ofd:Document>",
            **{f"Doc_0/Pages/{n}.xml": f"<ofd:Page {OFD}>{page}</ofd:Page>" for n, page in enumerate(pages)},
            **(parts or {}),
        }
    )
