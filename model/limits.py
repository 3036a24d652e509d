"""The limits on input and output. docs/formats.md states them."""

MAX_PUZZLES = 10_000_000  # in one file
MAX_LINE = 100_000  # characters in a line of text
MAX_JSON = 16_000_000  # characters in a line of JSON Lines, or in one puzzle of a pack
MAX_NESTING = 32
MAX_TEXT_LINES = 1_000_000  # typed text is read whole, because a line may depend on later ones
MAX_TEXT_SIZE = 32_000_000
MAX_SMALL_FILE = 1_000_000  # characters in a recipe or a file of marks
MAX_DRAWN = 20_000  # puzzles in a PDF, a page or a set of pictures
