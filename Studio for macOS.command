#!/bin/sh
# Double-click this file to open the studio. It first fetches what is missing: uv, Python and the libraries.

fail() {
  echo "$1"
  exit 1
}

cd "$(dirname "$0")" && [ -f pyproject.toml ] ||
  fail "Put this file back in the folder that it came in, and then open it there."

PATH="$PATH:$PWD/.uv"
if ! command -v uv >/dev/null; then
  echo "Fetching uv, the program that installs Python and the libraries, into the folder .uv ..."
  curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL="$PWD/.uv" sh
  [ -x .uv/uv ] || fail "Install uv from https://docs.astral.sh/uv/ and then open this file again."
fi

echo "Checking Python and the libraries. The first time, they are downloaded, which can take a few minutes ..."
if ! uv sync --inexact; then
  case $(sw_vers -productVersion 2>/dev/null) in
    1[0-2].*) fail "Install macOS 13 or later, which the libraries need, and then open this file again." ;;
  esac
  fail "Check your connection to the internet, or install Python 3.13 from https://www.python.org/ and then open this file again."
fi

echo "Opening the studio in your browser ..."
exec uv run --no-sync hitori studio "$@"
