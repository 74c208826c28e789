"""Every setting. docs/hosting.md lists the environment variables."""

from pathlib import Path
from typing import Any, get_args
from urllib.parse import unquote

import environ

from freecell_site import environment
from games.players.preferences import Language
from games.runtime.database.postgresql import TrackedConnection

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the frontend inside this package, and a checkout has it alongside.
FRONTEND = (
    _PACKAGE / "frontend" if (_PACKAGE / "frontend").is_dir() else _PACKAGE.parent / "frontend"
)
DATA_DIR = environment.data_directory()

DEBUG = False
SECRET_KEY = environment.given_secret() or environment.stored_secret(DATA_DIR)
TIME_LIMIT_SECONDS = environment.whole_number("FREECELL_TIME_LIMIT", 600, range(1, 86_401))
RATE_LIMITS = environment.choice("FREECELL_RATE_LIMITS", "on", "off") == "on"
SITE_NAME = environment.site_name()
SIGNUP = environment.choice("FREECELL_SIGNUP", "open", "invite", "closed")
METRICS_TOKEN = environment.text("FREECELL_METRICS_TOKEN")

# The public address

_urls = environment.public_urls()
# Links and redirects use the first.
_url = _urls[0] if _urls else None
_https = bool(_url and _url.scheme == "https")
PUBLIC_URL = _url.geturl() if _url else ""
# The server speaks plain HTTP, so an https address has a proxy in front.
PROXIES = environment.whole_number("FREECELL_PROXIES", int(_https), range(int(_https), 10))
ALLOWED_HOSTS = environment.own_hosts() + [url.netloc.removesuffix(f":{url.port}") for url in _urls]
CSRF_TRUSTED_ORIGINS = [url.geturl() for url in _urls]
MONITORING_PATHS = ["/healthz", "/metrics"]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXIES else None
SECURE_SSL_HOST = _url.netloc if _url else None
SECURE_REDIRECT_EXEMPT = [f"^{path[1:]}$" for path in MONITORING_PATHS]
SECURE_HSTS_SECONDS = 365 * 86_400 if _https else 0
# HSTS for subdomains and preloading bind hosts that are not this service's to bind.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# This check does not recognise a subclass of SecurityMiddleware.
SILENCED_SYSTEM_CHECKS += ["security.W001"]
# Browsers refuse this header, noisily, over plain HTTP.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None

# Storage

_database_url = environment.url("DATABASE_URL", "postgres", "postgresql", "sqlite")
_database: dict[str, Any] = (
    environ.Env.db_url_config(_database_url)
    if _database_url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / environment.DATABASE_FILE}
)
if "sqlite" in _database["ENGINE"]:
    # freecell_site/serving/handler.py closes the connection of a thread that it does not keep.
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
    }
else:
    # A socket's directory is percent-encoded.
    _database["HOST"] = unquote(_database["HOST"])
    _database["CONN_HEALTH_CHECKS"] = True
    # They do not survive a transaction pooler such as PgBouncer.
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True
    _database["OPTIONS"] = {
        "pool": {
            "min_size": 2,
            "max_size": 16,
            "timeout": 3,
            "reconnect_timeout": 3,
            "connection_class": TrackedConnection,
        },
        # A session that began read-only stays so, even once the database is writable again.
        "target_session_attrs": "read-write",
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
    } | _database.get("OPTIONS", {})
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, Any] = {}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
REDIS_URL = environment.url("REDIS_URL", "redis", "rediss", "unix")
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 2}]},
    }
    CACHES["default"] = {
        "BACKEND": "games.runtime.cache.SharedCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_timeout": 0.5, "socket_connect_timeout": 0.5},
    }

# The application

INSTALLED_APPS = [
    "freecell_site",
    "games.races",
    "games.scores",
    "games.learning",
    "games.play",
    "games.deals",
    "games.players",
    "allauth",
    "allauth.account",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "freecell_site.serving.middleware.record_request",
    "django.middleware.locale.LocaleMiddleware",
    "freecell_site.serving.middleware.guard",
    "freecell_site.serving.proxies.explain_mistakes",
    "freecell_site.serving.middleware.Security",
    "django.middleware.gzip.GZipMiddleware",
    "games.players.crowds.stagger",
    "freecell_site.serving.idempotency.answer_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "freecell_site.serving.languages.follow_player",
    "freecell_site.serving.gate.for_requests",
    "games.players.identity.mark_visitors",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "freecell_site.serving.middleware.ErrorPages",
]
ROOT_URLCONF = "freecell_site.urls"
CSRF_FAILURE_VIEW = "freecell_site.serving.errors.csrf_failure"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [FRONTEND / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.players.context.player",
                "freecell_site.context.site",
            ],
        },
    }
]
TIME_ZONE = environment.time_zone()
LANGUAGE_CODE = "en"
LANGUAGES = [(code, code) for code in get_args(Language)]
LANGUAGE_COOKIE_NAME = "language"

STATICFILES_DIRS = [FRONTEND / "static"]
_static_version = environment.static_version(
    FRONTEND / "static", FRONTEND / "locale", _PACKAGE.parent / "games" / "engine" / "shared"
)
STATIC_URL = f"/static/{_static_version}/"
STATIC_ROOT = DATA_DIR / "static" / _static_version
# Compiled there with the static files.
LOCALE_PATHS = [STATIC_ROOT / "locale"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["games.players.authentication.PlayerAuthentication"],
    # Each endpoint names the player it needs; tests/site/test_access.py checks them all.
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["games.runtime.api.RawJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["games.runtime.api.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.runtime.api.AlwaysJSON",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "games.runtime.api.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "FreeCell",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "POSTPROCESSING_HOOKS": ["games.runtime.api.add_components"],
}

# Accounts

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["games.players.sessions.Backend"]
SESSION_ENGINE = "games.players.sessions"
PASSWORD_HASHERS = ["games.players.hashing.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
SESSION_COOKIE_AGE = 365 * 86_400
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "games.players.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_FORMS = {
    "signup": "games.players.forms.SignupForm",
    "change_password": "games.players.forms.ChangePasswordForm",
    "reset_password_from_key": "games.players.forms.ResetPasswordKeyForm",
}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"{SITE_NAME}: "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https" if _https else "http"
# games/players/adapter.py counts these instead. allauth keeps the limits on a signed-in player.
ACCOUNT_RATE_LIMITS = RATE_LIMITS and dict.fromkeys(
    [
        "signup",
        "login",
        "login_failed",
        "reset_password",
        "reset_password_from_key",
        "confirm_email",
    ]
)

_email_url = environment.url("EMAIL_URL", *environ.Env.EMAIL_SCHEMES)
SENDS_EMAIL = bool(_email_url)
globals().update(environ.Env.email_url_config(_email_url or "dummymail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("FREECELL_EMAIL_FROM") or (
    f"freecell@{_url.hostname if _url else 'localhost'}"
)
ACCOUNT_EMAIL_VERIFICATION = "optional" if SENDS_EMAIL else "none"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "freecell_site.serving.logs.RedactingFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        # Scanners cause these all day, and the request's own line already shows the 400.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "freecell_site": {"level": "INFO"},
        "games": {"level": "INFO"},
        # It logs a traceback each second that Redis is down. Our own pubsub says so in a line.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
