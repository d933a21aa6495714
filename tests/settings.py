import atexit
import os
import shutil
import tempfile

# Never the checkout's own data, and no mail server but those that tests start.
os.environ["CUBILETE_DATA"] = tempfile.mkdtemp(prefix="cubilete-test-")
atexit.register(shutil.rmtree, os.environ["CUBILETE_DATA"], ignore_errors=True)
os.environ.pop("EMAIL_URL", None)

from config.settings import *  # noqa: F403
from config.settings import DATA, DATABASES

# Another process cannot see into a test's transaction. Tests of long work use a real server.
ROWS_OF_SHORT_WORK = 1_000_000
# Otherwise a long test would pass on a slow machine, and be refused on a quick one.
POSTS_PER_MINUTE = 10_000
# Otherwise each new client would list every static file.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads lock each other as processes would.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
    DATABASES["default"]["CONN_MAX_AGE"] = 0
else:
    DATABASES["default"]["OPTIONS"]["pool"]["max_size"] = 24
