"""The names of the output formats, and the extension of each."""

EXTENSION_OF = {name: name for name in ("json", "jsonl", "pdf", "html", "svg", "png", "mjs")}
EXTENSION_OF |= {
    "text": "txt",
    "csv": "csv",
    "tsv": "tsv",
    "link": "links",
    "penpa": "penpa",
    "singles": "ids",
    "pzprv3": "pzprv3",
}
OUTPUT_FORMATS, EXTENSIONS = tuple(EXTENSION_OF), tuple(EXTENSION_OF.values())
