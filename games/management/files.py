from argparse import ArgumentParser
from pathlib import Path

from django.core.management import CommandError


def add_output(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")


def check_output(file: Path, *, overwrite: bool) -> None:
    if not file.parent.is_dir():
        raise CommandError(f"Cannot write {file}: the folder {file.parent} does not exist.")
    if file.exists() and not file.is_file():
        raise CommandError(f"{file} is a folder or a device. Name a file.")
    if file.exists() and not overwrite:
        raise CommandError(f"{file} exists. To replace it, pass --overwrite.")
