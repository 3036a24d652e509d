"""Workbooks, written by hand."""

import io
import zipfile
from xml.sax.saxutils import quoteattr


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def workbook(**sheets):
    def cell(value):
        kind = "string" if isinstance(value, str) else "float"
        typed = f'office:value-type="{kind}" office:{"string-" * isinstance(value, str)}value="{value}"'
        return f"<table:table-cell {'' if value is None else typed}></table:table-cell>"

    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row or [None]))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": f"<body>{tables}</body>"})


def xlsx(cells, links=(), hidden=False):
    """`cells` has the XML of each cell's attributes and content, and `links` its target, by its name such as B2.

    Style 1 shows a number as a date, and style 2 as a duration. With `hidden`, a hidden copy of the sheet follows.
    """
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def relations(of, targets):
        listed = (f'<Relationship Id="{id}" Type="{kind}/{of}" Target={quoteattr(to)}/>' for id, to in targets.items())
        return f"<Relationships>{''.join(listed)}</Relationships>"

    rows = "".join(f'<row><c r="{name}" {content}</c></row>' for name, content in cells.items())
    leads = "".join(f'<hyperlink ref="{name}" r:id="{name}"/>' for name in links)
    sheet = f"<worksheet><sheetData>{rows}</sheetData><hyperlinks>{leads}</hyperlinks></worksheet>"
    sheets = '<sheet name="A" r:id="s"/>' + '<sheet name="B" state="hidden" r:id="s"/>' * hidden
    return zipped(
        {
            "_rels/.rels": relations("officeDocument", {"w": "xl/workbook.xml"}),
            "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{sheets}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": relations("worksheet", {"s": "worksheets/s.xml"}),
            "xl/styles.xml": '<styleSheet><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="46"/></cellXfs></styleSheet>',
            "xl/worksheets/s.xml": sheet,
            "xl/worksheets/_rels/s.xml.rels": relations("hyperlink", dict(links)),
        }
    )


def text_cells(rows):
    return {
        f"{'ABCDE'[column]}{number}": f't="inlineStr"><is><t>{cell}</t></is>'
        for number, row in enumerate(rows, 1)
        for column, cell in enumerate(row)
    }
