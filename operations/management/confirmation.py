from argparse import ArgumentParser

from django.core.management import CommandError


def add_no_input(parser: ArgumentParser) -> None:
    parser.add_argument("--no-input", dest="interactive", action="store_false", help="do not ask for confirmation")


def confirm(warning: str, name: str) -> None:
    try:
        answer = input(f"{warning} This cannot be undone.\nType {name} to go on: ")
    except EOFError:
        raise CommandError("Nothing was deleted: nobody answered. In a script, pass --no-input.") from None
    if answer.strip() != name:
        raise CommandError(f"Nothing was deleted: the answer was not {name}.")
