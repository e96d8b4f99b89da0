"""The site's URL patterns, as a flat list."""

from functools import cache

from django.urls import get_resolver


@cache
def routes():
    """Every URL pattern: its name or None, its whole path as written, and its arguments' names."""

    def walk(patterns, namespace, prefix, names):
        for each in patterns:
            path, taken = prefix + str(each.pattern), [*names, *each.pattern.regex.groupindex]
            if hasattr(each, "url_patterns"):
                inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
                yield from walk(each.url_patterns, inner, path, taken)
            else:
                yield each.name and namespace + each.name, path, taken

    return list(walk(get_resolver().url_patterns, "", "/", []))
