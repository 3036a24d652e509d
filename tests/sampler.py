"""Fills a new folder with a sample of what the commands write. `.ci/windows` compares two systems by it."""

import os
import shlex
import sys

from support import hitori, saved

COMMANDS = """
generate --size 6,9x7 --level easy,medium,hard,expert --count 3 --seed 1 --with-steps --title "Zoë's" --out crafted.json
generate --size 8,15 --level easy,medium,hard --count 4 --seed 2 --style plain --out plain.json --out plain.pdf
generate --recipe class.toml --out class.json --out class.pdf
export crafted.json --book --guide --hints --language de --theme modern --out book.pdf --cover cover.pdf
export crafted.json --number 9-10 --walkthrough --out walk.pdf --out play.html --out picture.svg --out picture.png
export crafted.json --out all.jsonl --out all.txt --out all.csv --out all.links --out all.ids --out hints.mjs
"""

if __name__ == "__main__":
    os.mkdir(sys.argv[1])
    os.chdir(sys.argv[1])
    os.mkdir("lists")
    saved("lists/class.txt", "Zoë\nŁukasz\n")
    saved("class.toml", 'seed = 3\nsize = 5\ncount = 2\n[print]\npupils = "lists/class.txt"\n')
    for command in COMMANDS.strip().splitlines():
        result = hitori(*shlex.split(command))
        assert result.status == 0, result.err
