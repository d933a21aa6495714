from collections.abc import Iterable
from typing import Annotated, Final, Literal

from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from pydantic import BaseModel, StringConstraints

FORMAT: Final = "cubilete-backup"
VERSION = 1
MANIFEST, KEY, UPLOADS = "manifest.json", "secret_key", "uploads"

Migration = tuple[str, str]
# A relative path that cannot leave its folder.
Member = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*(/\w[\w.-]*)*$")]


class BackupError(Exception):
    """Says what is wrong, for the operator."""


class Manifest(BaseModel):
    format: Literal["cubilete-backup"]
    version: int
    made_at: str
    migrations: list[Migration]
    columns: dict[str, list[str]]
    sha256: dict[Member, str]


def member_for(table: str) -> str:
    return f"tables/{table}.jsonl"


def columns_of(model: type[Model]) -> list[str]:
    return [field.column for field in model._meta.concrete_fields if field.column]


def models_after(migrations: Iterable[Migration]) -> dict[str, type[Model]]:
    """Each table's model, as these migrations leave it."""
    loader, nodes = MigrationLoader(None), sorted(migrations)
    if unknown := [node for node in nodes if node not in loader.graph.nodes]:
        raise BackupError(f"The data is from a later release, which has the migration {'.'.join(unknown[0])}. Upgrade.")
    models = loader.graph.make_state(nodes).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}
