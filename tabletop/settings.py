"""Settings. docs/hosting.md describes the environment variables behind them."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import platformdirs

from tabletop import environment as env

django_stubs_ext.monkeypatch()  # Lets annotations such as ModelAdmin[User] run.

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
BASE_DIR = _package if (_package / "templates").is_dir() else _package.parent

DEBUG = env.flag("TABLETOP_DEBUG", default=False)

# What the site is made of

INSTALLED_APPS = [
    "tabletop.accounts",
    "tabletop.hosting",
    "builder",
    "campaigns",
    "tournaments",
    "approvals",
    "ladders",
    "encounters",
    "rulesets",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.discord",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "tabletop.middleware.health_check",
    "django.middleware.security.SecurityMiddleware",
    "tabletop.middleware.browser_policies",
    "tabletop.middleware.CompressText",
    "tabletop.assets.StaticFiles",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "tabletop.accounts.middleware.WhoIsAsking",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "tabletop.middleware.no_nul_in_paths",
    "tabletop.accounts.middleware.expired_sign_in",
    "tabletop.accounts.middleware.local_time",
    "encounters.guards.repeats.RepeatMiddleware",
    "encounters.middleware.RefusalMiddleware",
]

CONTEXT_PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "tabletop.accounts.context.features",
    "encounters.messaging.inbox.context",
]

# Functions with no arguments. Every process of `serve` calls each about once a second, on a
# thread of its own, so a job must claim its work in the database.
BACKGROUND_JOBS = [
    "encounters.actions.acting.continue_autoplay",
    "encounters.actions.thinking.think_for_bots",
    "encounters.actions.deadlines.ring_clocks",
    "tournaments.running.watch.keep_watch",
    "encounters.messaging.mail.deliver",
    "encounters.messaging.bulletins.deliver",
    "encounters.lab.jobs.work_through_runs",
    "encounters.lab.playbooks.solve_wanted",
]
# The same, but once a minute, since nobody waits for these.
BACKGROUND_CHORES = [
    "tabletop.hosting.jobs.forget_expired",
    "encounters.actions.trials.clear_away",
    "encounters.lab.jobs.forget_old_runs",
    "encounters.lab.playbooks.forget_unused",
]

ROOT_URLCONF = "tabletop.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": CONTEXT_PROCESSORS,
            "builtins": ["encounters.templatetags.guards", "encounters.templatetags.jinja"],
        },
    },
    # For the few *.jinja templates, which every move draws.
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "environment": "encounters.jinja.environment",
            "extensions": ["encounters.display.spacing.Unindented"],
            "context_processors": ["django.template.context_processors.csrf"],
        },
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = "UTC"

# Data

DATA_DIR = (
    Path(env.text("TABLETOP_DATA") or platformdirs.user_data_dir("tabletop", appauthor=False))
    .expanduser()
    .resolve()
)
SECRET_KEY_FILE = DATA_DIR / "secret-key"
_kept_secret = env.kept_secret(SECRET_KEY_FILE)
SECRET_KEY = env.text("TABLETOP_SECRET_KEY", _kept_secret)
SECRET_KEY_FOUND = bool(SECRET_KEY)  # Django raises on so much as reading an empty one.

DATABASES = {"default": env.database("DATABASE_URL", default=DATA_DIR / "tabletop.sqlite3")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Rate limits count here, so it must be shared by every process.
CACHES = {
    "default": {
        "BACKEND": "tabletop.hosting.cache.SharedCache",
        "LOCATION": "hosting_cacheentry",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
}

PLAYBOOKS_DIR = DATA_DIR / "playbooks"  # solved duels, which can be worked out again
MEDIA_ROOT = DATA_DIR / "media"
MEDIA_URL = "/media/"
STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "tabletop.assets.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True

# Address and security

# Without a public address the site answers to any name, so that a LAN game needs no set-up.
# Links that leave the site are built on PUBLIC_URL, never on the request's Host header.
CONFIGURED_URL = env.origin("TABLETOP_URL")
PUBLIC_URL = CONFIGURED_URL or env.text("_TABLETOP_SERVING_AT", "http://127.0.0.1:8000")
_url = urlsplit(PUBLIC_URL)
_host = _url.netloc.removesuffix(f":{_url.port}")
_https = _url.scheme == "https"

ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"] if CONFIGURED_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [CONFIGURED_URL] if CONFIGURED_URL else []
TRUSTED_PROXIES = env.networks("TABLETOP_PROXIES", default="127.0.0.1, ::1" if _https else "")

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_SSL_HOST = _url.netloc if _https else None
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
# Browsers ignore this header over plain HTTP, and complain of it in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
# These two ask for HSTS on every subdomain and in browsers' built-in lists. That binds the
# operator's other sites for a year, so it is theirs to choose, at the proxy.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "default-src": ["'self'"],
    "img-src": ["'self'", "data:"],
    "object-src": ["'none'"],
    "base-uri": ["'none'"],
    "frame-ancestors": ["'none'"],
    "form-action": ["'self'"],
}

# Limits

REQUEST_THREADS = env.number("TABLETOP_THREADS", default=8)
MAX_REQUEST_BYTES = DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 1024 * 1024
MAX_STREAMS = env.number("TABLETOP_MAX_STREAMS", default=10_000)
MAX_STREAMS_PER_ADDRESS = env.number("TABLETOP_MAX_STREAMS_PER_ADDRESS", default=500)
SIGNUPS_PER_HOUR = env.number("TABLETOP_SIGNUPS_PER_HOUR", default=200)

# Mail

_mail = env.mail_server("TABLETOP_MAIL_URL")
MAIL_ENABLED = bool(_mail["host"])
EMAIL_HOST = _mail["host"]
EMAIL_PORT = _mail["port"]
EMAIL_HOST_USER = _mail["user"]
EMAIL_HOST_PASSWORD = _mail["password"]
EMAIL_USE_TLS = _mail["starttls"]
EMAIL_USE_SSL = _mail["ssl"]
EMAIL_TIMEOUT = 10 * 60  # as RFC 5321 asks: a server that is given up on may still deliver
DEFAULT_FROM_EMAIL = f"Tabletop <tabletop@{_host}>"
if MAIL_ENABLED:
    DEFAULT_FROM_EMAIL = env.sender("TABLETOP_MAIL_FROM", default=DEFAULT_FROM_EMAIL)

DISCORD_API = "https://discord.com/api/v10"  # called only for a webhook that somebody has set

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["tabletop.accounts.quick.Backend"]
SESSION_ENGINE = "tabletop.accounts.quick"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60  # A duel by post takes weeks.
SIGNUPS_OPEN = env.flag("TABLETOP_SIGNUPS_OPEN", default=True)

ACCOUNT_ADAPTER = "tabletop.accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "add_email": "tabletop.accounts.forms.AddEmailForm",
    "change_password": "tabletop.accounts.forms.ChangePasswordForm",
    "login": "tabletop.accounts.forms.LoginForm",
    "reauthenticate": "tabletop.accounts.forms.ReauthenticateForm",
    "reset_password": "tabletop.accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "tabletop.accounts.forms.ResetPasswordKeyForm",
    "set_password": "tabletop.accounts.forms.SetPasswordForm",
    "signup": "tabletop.accounts.forms.SignupForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_USERNAME_VALIDATORS = "tabletop.accounts.names.VALIDATORS"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Tabletop] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# Typing in somebody else's address neither shows that they play here nor keeps them from it.
ACCOUNT_PREVENT_ENUMERATION = "strict"
# A whole guild at a game night may share one address.
ACCOUNT_RATE_LIMITS = {
    "signup": f"{SIGNUPS_PER_HOUR}/h/ip",
    "login": "300/m/ip",
    "login_failed": "60/m/ip,5/5m/key",
}

SOCIALACCOUNT_ADAPTER = "tabletop.accounts.adapters.SocialAdapter"
SOCIALACCOUNT_FORMS = {"signup": "tabletop.accounts.forms.DiscordSignupForm"}
SOCIALACCOUNT_AUTO_SIGNUP = False  # A Discord handle is seldom the name that one plays under.
SOCIALACCOUNT_PROVIDERS = {}
if _discord_id := env.text("TABLETOP_DISCORD_CLIENT_ID"):
    _discord_secret = env.text("TABLETOP_DISCORD_CLIENT_SECRET")
    if not _discord_secret:
        raise env.BadSetting("TABLETOP_DISCORD_CLIENT_ID needs TABLETOP_DISCORD_CLIENT_SECRET too.")
    SOCIALACCOUNT_PROVIDERS["discord"] = {
        "APP": {"client_id": _discord_id, "secret": _discord_secret},
        "SCOPE": ["identify"],
    }
    # Browsers hold a form's redirects to this rule too.
    CONTENT_SECURITY_POLICY["form-action"].append("https://discord.com")

# Logging: Django's default is silent with DEBUG off.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings name each refused path, and invite links are secrets.
        "django.request": {"level": "ERROR"},
        "urllib3": {"level": "ERROR"},  # Its warnings can name a webhook's secret URL.
    },
}
