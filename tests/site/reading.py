from io import BytesIO
from zipfile import ZipFile


def documents(response):
    """Each thing that the response delivers, with whether a browser would read it as HTML."""
    content = response.getvalue()
    if content.startswith(b"PK"):
        archive = ZipFile(BytesIO(content))
        for name in archive.namelist():
            yield name + archive.read(name).decode(errors="replace"), name.endswith(".html")
    else:
        yield content.decode(errors="replace"), "html" in response.get("Content-Type", "")
