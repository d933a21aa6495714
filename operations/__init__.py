"""What needs every app: serving, backups, the demo, archives and deleting."""
