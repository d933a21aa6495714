from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command


@pytest.fixture
def first_release(transactional_db, settings, tmp_path):
    """The site as release 1.0.0 stored it."""
    settings.DATA = tmp_path
    settings.MEDIA_ROOT, settings.KEY_FILE = tmp_path / "uploads", tmp_path / "secret_key"
    backup = Path(__file__).parents[2] / "releases" / "1.0.0" / "site.zip"
    call_command("restore", backup, "--overwrite", stdout=StringIO(), stderr=StringIO())
