"""The names of the output formats, the extension of each, and their other names."""

OUTPUT_FORMATS = (
    *("json", "jsonl", "pdf", "html", "svg", "png", "mjs"),
    *("text", "csv", "tsv", "link", "penpa", "singles", "pzprv3"),
)
EXTENSION_OF = {name: name for name in OUTPUT_FORMATS} | {"text": "txt", "link": "links", "singles": "ids"}
EXTENSIONS = tuple(EXTENSION_OF.values())

ALIASES = {extension: name for name, extension in EXTENSION_OF.items()}  # each gives the name of its format
ALIASES |= {"pack": "json", "ndjson": "jsonl", "htm": "html", "penpa+": "penpa", "pzpr": "pzprv3"}
ALIASES |= dict.fromkeys(("url", "puzzlink", "puzz.link"), "link") | dict.fromkeys(("id", "game-id", "sgt"), "singles")
