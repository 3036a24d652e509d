"""The names of the output formats, the extension of each, and their other names."""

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

ALIASES = {extension: name for name, extension in EXTENSION_OF.items()}  # each gives the name of its format
ALIASES |= {"pack": "json", "ndjson": "jsonl", "htm": "html", "penpa+": "penpa", "pzpr": "pzprv3"}
ALIASES |= dict.fromkeys(("url", "puzzlink", "puzz.link"), "link") | dict.fromkeys(("id", "game-id", "sgt"), "singles")
