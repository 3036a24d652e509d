@echo off
rem Double-click this file to open the studio. It first fetches what is missing: uv, Python and the libraries.
setlocal
title Hitori studio
pushd "%~dp0"

set "ADVICE=Extract the whole zip file first, and then open this file in the new folder."
if not exist pyproject.toml goto failed

set "ADVICE=Install the Microsoft Visual C++ Redistributable from https://aka.ms/vc14/vc_redist.x64.exe and then open this file again."
if not exist "%windir%\System32\msvcp140.dll" goto failed

set "PATH=%PATH%;%CD%\.uv"
call uv --version >nul 2>nul
if not errorlevel 1 goto set_up
echo Fetching uv, the program that installs Python and the libraries, into the folder .uv ...
set "UV_UNMANAGED_INSTALL=%CD%\.uv"
rem The modules of a newer PowerShell would break the one that comes with Windows.
set "PSModulePath="
call powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
set "ADVICE=Install uv from https://docs.astral.sh/uv/ and then open this file again."
if not exist .uv\uv.exe goto failed

:set_up
echo Checking Python and the libraries. The first time, they are downloaded, which can take a few minutes ...
rem OneDrive refuses the links that uv would make, and OR-Tools has no build for ARM.
set "UV_LINK_MODE=copy"
if "%PROCESSOR_ARCHITECTURE%"=="ARM64" set "UV_PYTHON=cpython-3.13-windows-x86_64-none"
set "ADVICE=Check your connection to the internet, or install Python 3.13 from https://www.python.org/ and then open this file again."
call uv sync --inexact
if errorlevel 1 goto failed

echo Opening the studio in your browser ...
set "ADVICE=The studio has stopped."
call uv run --no-sync hitori studio %*
if errorlevel 1 goto failed
exit /b 0

:failed
echo %ADVICE%
pause
exit /b 1
