from io import StringIO
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command


def exported(party, file, *options):
    call_command("export_archive", party.campaign.slug, file, *options, stdout=StringIO())
    with ZipFile(file) as archive:
        return b"".join(map(archive.read, archive.namelist())).decode()


def test_the_operator_exports_the_gms_view_or_a_members(savage, tmp_path):
    savage.gm.write("Para todos")
    savage.ana.write("Un secreto", audience="gm")
    assert "Un secreto" in exported(savage, tmp_path / "gm.zip")
    brunos = exported(savage, tmp_path / "bruno.zip", "--as", savage.bruno.user.username)
    assert "Para todos" in brunos
    assert "Un secreto" not in brunos


def test_a_stranger_or_a_missing_folder_is_named(savage, tmp_path):
    with pytest.raises(CommandError, match="nadie"):
        exported(savage, tmp_path / "a.zip", "--as", "nadie")
    with pytest.raises(CommandError, match="Cannot write"):
        exported(savage, tmp_path / "missing" / "a.zip")


def test_a_file_is_replaced_only_when_asked(savage, tmp_path):
    (file := tmp_path / "a.zip").write_text("older")
    with pytest.raises(CommandError, match="--overwrite"):
        exported(savage, file)
    assert file.read_text() == "older"
    assert savage.campaign.name in exported(savage, file, "--overwrite")
