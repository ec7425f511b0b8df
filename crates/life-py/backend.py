"""The build backend: maturin's, with the `life` command added to the wheel.

maturin packs either a library or a program. An entry point could call the library, but it would
start Python first, which takes longer than most commands do. So the wheel has the program itself.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin
from maturin import build_editable, build_sdist, prepare_metadata_for_build_wheel

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_wheel",
]

Settings = Mapping[str, Any] | None

# maturin finds this folder by the module's name, and pip installs its `scripts` as commands.
DATA = Path("life._native.data")


def get_requires_for_build_wheel(config_settings: Settings = None) -> list[str]:
    if shutil.which("cargo") is None:
        sys.exit("Building from source needs Rust: see https://rustup.rs. A wheel does not.")
    return []


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    command = build_command()
    (DATA / "scripts").mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy(command, DATA / "scripts")
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)
    finally:
        shutil.rmtree(DATA)


def build_command() -> str:
    """Builds the `life` command, and gives its path."""
    cargo = ["cargo", "build", "--release", "--package", "life-cli"]
    lines = subprocess.check_output([*cargo, "--message-format", "json-render-diagnostics"])
    messages = map(json.loads, lines.splitlines())
    return next(str(one["executable"]) for one in messages if one.get("executable"))
