"""Widgets for a long, flat list of choices. Django's own render several templates for each choice."""

from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString


class LongSelect(forms.Select):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = _choices(self, value, " selected")
        options = SafeString("\n".join(f'<option value="{key}"{mark}>{label}</option>' for key, mark, label in chosen))
        return format_html('<select name="{}"{}>{}</select>', name, flatatt(self.attrs | (attrs or {})), options)


class LongCheckboxes(forms.CheckboxSelectMultiple):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attrs = self.attrs | (attrs or {})
        own, shared = flatatt({"id": attrs.get("id")}), flatatt(attrs | {"id": None, "name": name})
        box = '<div><label><input type="checkbox"{} value="{}"{}> {}</label></div>'
        boxes = SafeString("\n".join(box.format(shared, *each) for each in _choices(self, value, " checked")))
        return format_html("<div{}>{}</div>", own, boxes)


def _choices(widget: Any, value: Any, mark: str) -> list[tuple[str, str, str]]:
    """Escaped."""
    chosen = set(widget.format_value(value))
    return [(escape(str(key)), mark * (str(key) in chosen), escape(str(label))) for key, label in widget.choices]
