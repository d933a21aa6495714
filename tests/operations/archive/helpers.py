from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from characters.services import edit_page
from games.services.images import store_image


def play(party):
    image = store_image(seat=party.ana.seat, content=b"picture")
    party.ana.write(f"Palabras de Ana ![]({image.get_absolute_url()}) [aquí]({party.url})")
    party.ana.do("swade.trait", trait="notice", reason="Motivo de Ana")
    edit_page(seat=party.ana.seat, character=party.irene, notes="Notas de Ana")
    party.gm.write("Sólo lo sabe el director", audience="gm")
    return Path(image.file.path)


def download(member):
    archive = ZipFile(BytesIO(member.client.get(f"{member.party.url}archive.zip").getvalue()))
    return {name: archive.read(name).decode() for name in archive.namelist()}
