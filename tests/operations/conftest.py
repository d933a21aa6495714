import re
from urllib.parse import quote

import pytest
from django.conf import settings
from django.db import connection

from tests.factories import FighterSheet
from tests.party import Party


def documented(language):
    """The operator's page is run, not only read."""
    page = (settings.ROOT / "docs" / "operating.md").read_text()
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


@pytest.fixture
def table(transactional_db, settings, tmp_path):
    """A campaign that is committed, so that other processes see it, with a data folder of its own."""
    settings.DATA = tmp_path / "data"
    settings.MEDIA_ROOT, settings.KEY_FILE = settings.DATA / "uploads", settings.DATA / "secret_key"
    return Party("swade", FighterSheet)


@pytest.fixture
def site_env(table, settings):
    """The settings of a real server on the tests' database."""
    database = {key: quote(str(value)) for key, value in connection.settings_dict.items()}
    url = "sqlite:///{NAME}" if connection.vendor == "sqlite" else "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}"
    return {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "DATABASE_URL": url.format(**database),
        "CUBILETE_DATA": str(settings.DATA),
        "CUBILETE_SECRET_KEY": settings.SECRET_KEY,
    }
