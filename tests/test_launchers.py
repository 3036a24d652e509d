"""The file to double-click: on Windows its own, and elsewhere that of macOS. A stand-in plays uv's installer."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest
from support import IS_WINDOWS, ROOT, copy_of_the_project, saved, windows_lacks
from uv import find_uv_bin

LAUNCHER = "Studio for Windows.bat" if IS_WINDOWS else "Studio for macOS.command"
INSTALLER = "powershell" if IS_WINDOWS else "curl"


def stand_in(name, script):
    Path("programs").mkdir(exist_ok=True)
    name, start = (f"{name}.bat", "@echo off") if IS_WINDOWS else (name, "#!/bin/sh")
    Path(saved(f"programs/{name}", f"{start}\n{script}\n".replace("\n", os.linesep))).chmod(0o755)


def failing(name):
    stand_in(name, "exit /b 1" if IS_WINDOWS else "exit 1")


def launched(folder, *arguments, **variables):
    """From another folder, on a computer that has no uv."""
    places = [place for place in os.get_exec_path() if not shutil.which("uv", path=place)]
    environment = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"} | variables
    environment["PATH"] = os.pathsep.join([str(Path("programs").resolve()), *places])
    command = [*["cmd", "/c", "call"] * IS_WINDOWS, folder.resolve() / LAUNCHER, *arguments]
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, env=environment, text=True, errors="replace", **streams)


def advice(folder, **variables):
    """The last thing that a launcher says as it fails, but for the prompt of Windows to press a key."""
    process = launched(folder, **variables)
    lines = process.communicate("\n")[0].strip().splitlines()
    assert process.returncode == 1, lines
    return lines[-2 if IS_WINDOWS else -1]


@pytest.fixture
def folder():
    failing(INSTALLER)
    Path("My puzzles (2)").mkdir()
    for name in (LAUNCHER, "pyproject.toml"):
        shutil.copy(ROOT / name, "My puzzles (2)")
    return Path("My puzzles (2)")


def test_if_uv_cannot_be_fetched_it_says_to_install_that(folder):
    assert advice(folder).startswith("Install uv from https://")


def test_if_uv_fails_it_says_to_install_python(folder):
    stand_in("uv", 'if "%1"=="--version" exit /b 0\nexit /b 1' if IS_WINDOWS else "exit 1")
    stand_in("sw_vers", "echo 13.0")
    assert "or install Python 3.13 from https://" in advice(folder)


@windows_lacks("version of macOS")
def test_an_old_mac_is_told_so(folder):
    failing("uv")
    stand_in("sw_vers", "echo 12.7.6")
    assert advice(folder).startswith("Install macOS 13")


@pytest.mark.skipif(not IS_WINDOWS, reason="only Windows needs that library")
def test_a_windows_without_the_library_of_c_plus_plus_is_told_so(folder):
    assert advice(folder, WINDIR=str(folder.resolve())).startswith("Install the Microsoft Visual C++")


def test_away_from_its_folder_it_says_so(folder):
    (folder / "pyproject.toml").unlink()
    assert advice(folder).startswith("Extract the whole zip" if IS_WINDOWS else "Put this file back")


def until_the_studio_answers(folder, **variables):
    """What the launcher has said by then."""
    said = ""
    with launched(folder, "--no-browser", UV_PYTHON=sys._base_executable, **variables) as process:
        try:
            while not (line := process.stdout.readline()).startswith("http://127.0.0.1:"):
                assert line and "open this file" not in line, said + line
                said += line
            about = httpx.get(line.strip() + "api/about", timeout=300, trust_env=False).json()
            assert Path(about["folder"]).samefile(folder / "output" / "studio")
        finally:
            end_with_its_children(process)
    return said


def end_with_its_children(process):
    family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    for member in family:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    psutil.wait_procs(family, timeout=10)


@pytest.mark.launcher
@pytest.mark.install
def test_it_sets_up_what_is_missing_and_then_needs_no_network():
    folder = copy_of_the_project("Zoë's puzzles (2)")
    if IS_WINDOWS:
        stand_in(INSTALLER, 'mkdir "%UV_UNMANAGED_INSTALL%"\ncopy "%REAL_UV%" "%UV_UNMANAGED_INSTALL%\\uv.exe"')
    else:
        stand_in(INSTALLER, """echo 'mkdir "$UV_UNMANAGED_INSTALL" && cp "$REAL_UV" "$UV_UNMANAGED_INSTALL"'""")
    said = until_the_studio_answers(folder, REAL_UV=find_uv_bin())
    assert said.index("Fetching uv") < said.index("Checking Python") < said.index("Opening the studio")
    assert "Fetching" not in until_the_studio_answers(folder, UV_OFFLINE="1")
