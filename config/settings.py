"""Every setting comes from the environment; docs/operating.md lists them."""

from pathlib import Path
from urllib.parse import urlsplit

import environ
import fontpkg
from csp.constants import NONE, SELF
from platformdirs import user_data_path

from config import environment, game_systems
from config.fingerprint import fingerprint
from config.secret import secret_key

env = environ.Env()

ROOT = Path(__file__).resolve().parent.parent
IN_CHECKOUT = (ROOT / "manage.py").exists() and (ROOT / "templates").is_dir()
ASSETS = ROOT if IN_CHECKOUT else ROOT / "config" / "assets"
DATA = Path(env.str("CUBILETE_DATA", "") or (ROOT / "data" if IN_CHECKOUT else user_data_path("cubilete"))).resolve()

GAME_SYSTEMS = game_systems.GAME_SYSTEMS

SIGNUPS_OPEN = env.bool("CUBILETE_SIGNUPS", True)
PUBLIC_CAMPAIGNS = env.bool("CUBILETE_PUBLIC_CAMPAIGNS", True)
TABLE_LIST = env.bool("CUBILETE_TABLE_LIST", True)
FOOTER_NOTICE = env.str("CUBILETE_FOOTER", "")
POSTS_PER_MINUTE = environment.number("CUBILETE_POSTS_PER_MINUTE", 60)
MOST_CAMPAIGNS = environment.number("CUBILETE_MOST_CAMPAIGNS", 100)
MOST_PAGES = environment.number("CUBILETE_MOST_PAGES", 2000)
MOST_REVISIONS = environment.number("CUBILETE_MOST_REVISIONS", 200)
MOST_UPLOAD_MB = environment.number("CUBILETE_MOST_UPLOAD_MB", 1000)
# A campaign with fewer rows than this is exported in less time than it takes to start a process.
ROWS_OF_SHORT_WORK = 100

# Address and security

DEBUG = env.bool("CUBILETE_DEBUG", False)
GIVEN_KEY, KEY_FILE = env.str("CUBILETE_SECRET_KEY", ""), DATA / "secret_key"
SECRET_KEY = GIVEN_KEY or secret_key(KEY_FILE)
GIVEN_URL = environment.origin("CUBILETE_URL")
SITE_URL = GIVEN_URL or "http://127.0.0.1:8000"
EXTRA_HOSTS = [host.strip() for host in env.list("CUBILETE_HOSTS", default=[])]
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "localhost", "127.0.0.1", "[::1]", *EXTRA_HOSTS]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_FAILURE_VIEW = "config.errors.stale_form"
# `serve` speaks no TLS, so an https address means a proxy.
ALLAUTH_TRUSTED_PROXY_COUNT = environment.number("CUBILETE_PROXIES", int(SITE_URL.startswith("https://")), least=0)
if ALLAUTH_TRUSTED_PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if SITE_URL.startswith("https://"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
        **{f"{source}-src": [SELF] for source in ("connect", "font", "img", "manifest", "script", "style")},
        "form-action": [SELF],
    }
}

# The application

INSTALLED_APPS = [
    "config",
    "operations",
    "notifications",
    "rolls",
    "characters",
    "games",
    "accounts",
    "allauth",
    "allauth.account",
    "csp",
    "django_htmx",
    "template_partials",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    # First, since the error page of any other reads `request.htmx`.
    "django_htmx.middleware.HtmxMiddleware",
    "config.wire.no_body_for_head",
    "config.wire.no_nul_in_cookies",
    "django.middleware.security.SecurityMiddleware",
    "config.wire.Compression",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.preferences",
    "config.middleware.private_pages",
    "config.errors.ErrorPages",
]
ROOT_URLCONF = "config.urls"
FORM_RENDERER = "config.rendering.FormRenderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["config.icons", "django.templatetags.i18n", "template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "config.rendering.site",
            ],
        },
    }
]

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LOCK_WAIT = environment.number("CUBILETE_LOCK_WAIT", 20)
if environment.url("DATABASE_URL", "postgres", "postgresql", "sqlite"):
    DATABASES = {"default": env.db("DATABASE_URL")}
else:
    DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA / "cubilete.sqlite3"}}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["CONN_MAX_AGE"] = None
    DATABASES["default"]["OPTIONS"] = {
        # SQLite has no row locks: taking the write lock up front is what serialises a campaign's ledger.
        "transaction_mode": "IMMEDIATE",
        "timeout": LOCK_WAIT,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
    }
else:
    # Imported here, since loading psycopg would slow every command of a site on SQLite.
    from config.postgresql import ImpatientConnection

    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    DATABASES["default"]["OPTIONS"] = {
        "pool": {
            "connection_class": ImpatientConnection,
            "min_size": 1,
            "max_size": 8,
            "timeout": min(LOCK_WAIT, 10),
            # The pool's pauses between attempts double, so it starts afresh before they outlast an outage.
            "reconnect_timeout": 5,
        },
        **DATABASES["default"].get("OPTIONS", {}),
    }

# Sign-in limits must be shared by every worker.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        # Above this size the cache drops entries, which would reset limits that are still in force.
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

MEDIA_ROOT = DATA / "uploads"
STORAGES = {
    "default": {"BACKEND": "config.storage.UploadStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
STATICFILES_DIRS = [ASSETS / "static", ("fonts", fontpkg.path("Literata").parent)]
STATIC_URL = f"/static/{fingerprint(ASSETS / 'static', packages=['django-htmx', 'fontpkg-literata'])}/"
WHITENOISE_USE_FINDERS = True
# While debugging, files change with no restart, and so with no new fingerprint.
WHITENOISE_IMMUTABLE_FILE_TEST = None if DEBUG else "^/static/"
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024

# Accounts and mail

AUTH_USER_MODEL = "accounts.User"
# The second signs in by email address.
AUTHENTICATION_BACKENDS = ["accounts.backends.UsernameBackend", "allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "news"
SESSION_COOKIE_AGE = 90 * 24 * 3600

MAIL_ENABLED = bool(environment.url("EMAIL_URL", *environ.Env.EMAIL_SCHEMES))
vars().update(env.email("EMAIL_URL") if MAIL_ENABLED else environ.Env.email_url_config("dummymail://"))
# Whatever Django sends is queued, and `send_mail` hands it to the transport that EMAIL_URL names.
MAIL_TRANSPORT = vars()["EMAIL_BACKEND"]
if MAIL_ENABLED:
    EMAIL_BACKEND = "notifications.mail.backend.QueueBackend"
# Port 465 speaks TLS from its first byte, whichever scheme names it (RFC 8314).
if vars().get("EMAIL_USE_TLS") and vars()["EMAIL_PORT"] == 465:
    EMAIL_USE_TLS, EMAIL_USE_SSL = False, True
# RFC 5321 gives a server ten minutes to accept a message. Giving up sooner would deliver it twice.
EMAIL_TIMEOUT = 600
DEFAULT_FROM_EMAIL = env.str("CUBILETE_MAIL_FROM", f"Cubilete <cubilete@{urlsplit(SITE_URL).hostname}>")

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FORM_CLASS = "accounts.signup.SignupForm"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_EMAIL_VERIFICATION = "optional" if MAIL_ENABLED else "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Cubilete] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_FORMS = {"reset_password": "accounts.forms.ResetByMailForm"}
ACCOUNT_RATE_LIMITS = {"login_failed": "10/m/ip", "login_failed_for_name": "5/5m/key"}
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True

# Language and time

LANGUAGE_CODE = "es"
LANGUAGES = [("es", "Español"), ("en", "English")]
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = "Europe/Madrid"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "config.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Django warns of every 4xx response and Waitress of every request that waits, and those are routine.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
