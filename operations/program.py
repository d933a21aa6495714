from django.conf import settings


def program() -> str:
    """What the operator types to run a command."""
    return ".venv/bin/python manage.py" if settings.IN_CHECKOUT else "cubilete"
