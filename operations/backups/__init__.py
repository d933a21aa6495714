"""A backup is a ZIP file that is the same from either database.

    manifest.json         the format and its version, the migrations, each table's columns, each member's SHA-256
    tables/TABLE.jsonl    one JSON array a row
    uploads/…
    secret_key

Rows are in the shape that the manifest's migrations give them, so a later release loads them and then migrates on.
"""
