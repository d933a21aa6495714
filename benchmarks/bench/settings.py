from config.settings import *  # noqa: F403
from config.settings import MIDDLEWARE

ROOT_URLCONF = "benchmarks.bench.urls"
MIDDLEWARE = ["benchmarks.bench.aging.a_day_old", *MIDDLEWARE]
