"""Topics on three more real sites, all from Debian packages, for judging a design that was tuned elsewhere.

A topic's pages are a chapter or directory of the site's own; its keywords are model-written.
"""

import posixpath
import re

from tests.realsites import RealTopic, debian_package

ROOTS = {
    "python3.11-doc": "usr/share/doc/python3.11/html",
    "python-django-doc": "usr/share/doc/python-django-doc/html",
    "debian-handbook": "usr/share/doc/debian-handbook/html/zh-CN",
}
UP = re.compile(r'<link rel="up" href="([^"]+)"|<a href="([^"]+)" accesskey="U"')

# Name, package, the chapters' first pages or the directories, keywords.
TOPICS = [
    ("py-asyncio", "python3.11-doc", "library/asyncio.html", "asyncio, coroutine, event loop, await"),
    ("py-internet", "python3.11-doc", "library/internet.html", "internet, protocol, HTTP, URL, FTP, server"),
    ("py-capi", "python3.11-doc", "c-api/", "C API, extension, PyObject, reference count"),
    ("py-mail", "python3.11-doc", "library/netdata.html", "email, MIME, message, encoding"),
    ("py-markup", "python3.11-doc", "library/markup.html", "XML, HTML, markup, parser, DOM"),
    ("py-gui", "python3.11-doc", "library/tk.html", "GUI, Tk, widget, window, dialog"),
    ("dj-gis", "python-django-doc", "ref/contrib/gis/", "geographic, spatial, geometry, GIS"),
    ("dj-models", "python-django-doc", "ref/models/ topics/db/", "model, database, query, field"),
    ("dj-forms", "python-django-doc", "ref/forms/ topics/forms/", "form, widget, validation, formset"),
    ("dj-deploy", "python-django-doc", "howto/deployment/", "deployment, WSGI, ASGI, server, production"),
    ("dj-contribute", "python-django-doc", "internals/", "contributing, patch, ticket, community, committer"),
    ("deb-apt", "debian-handbook", "apt.html packaging-system.html", "软件包, APT, dpkg, 升级, 依赖"),
    ("deb-security", "debian-handbook", "security.html", "安全, 防火墙, 入侵, 攻击, SELinux"),
    (
        "deb-network",
        "debian-handbook",
        "network-infrastructure.html network-services.html",
        "网络, 服务器, 域名, 路由, 邮件",
    ),
    ("deb-desktop", "debian-handbook", "workstation.html", "桌面, 图形界面, 浏览器, 办公, 工作站"),
]


def topics():
    found = []
    for package, folder in ROOTS.items():
        root = debian_package(package) / folder
        above = {path.relative_to(root).as_posix(): _up(path, root) for path in root.rglob("*.html")}
        for name, site, heads, keywords in TOPICS:
            if site == package:
                relevant = frozenset(file for file in above if _belongs(file, tuple(heads.split()), above))
                found.append(RealTopic(name, site, root, "index.html", keywords, relevant))
    return found


def _up(path, root):
    match = UP.search(path.read_text("utf-8"))
    folder = path.parent.relative_to(root).as_posix()
    return match and posixpath.normpath(posixpath.join(folder, match[1] or match[2]))


def _belongs(file, heads, above):
    return bool(file) and (file.startswith(heads) or _belongs(above.get(file), heads, above))
