"""The dashboard alone, for a web server of the operator's choice. `crawlsite worker` must run beside it."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "crawlsite.settings")
application = get_wsgi_application()
