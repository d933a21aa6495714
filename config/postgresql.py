from typing import Any, Self

import psycopg
from django.conf import settings

# A timeout that the URL's own `options` give is left as it is.
SET_LOCK_TIMEOUT = (
    "SELECT set_config(name, %s, false) FROM pg_settings WHERE name = 'lock_timeout' AND source <> 'client'"
)


class ImpatientConnection(psycopg.Connection):
    """It gives up on a lock. This is set once connected, since PgBouncer refuses it as an option of the connection."""

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        connection.execute(SET_LOCK_TIMEOUT, [f"{settings.LOCK_WAIT}s"])
        connection.commit()
        return connection
