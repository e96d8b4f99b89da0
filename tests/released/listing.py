"""Lists all that a program could be written against, one thing to a line.

It imports nothing of the project by name, so that it can list any release.
"""

import ast
import dis
import inspect
import pkgutil
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from django.core.management import get_commands, load_command_class
from django.urls import get_resolver

PACKAGES = (
    "tabletop",
    "builder",
    "campaigns",
    "tournaments",
    "approvals",
    "ladders",
    "encounters",
    "rulesets",
)
# Importing these starts a server's process or takes its place, so they are read and not run.
NOT_IMPORTED = {"tabletop.asgi"}


def write(path):
    Path(path).write_text("\n".join([*names(), *commands(), *routes(), ""]))


def names():
    """`name MODULE:NAME(ARGUMENTS)`, where `a=` has a default."""
    for module in _modules():
        yield f"name {module}:"
        for name in top_level_names(module):
            if module in NOT_IMPORTED:
                yield f"name {module}:{name}"
                continue
            thing = getattr(import_module(module), name)
            is_own = getattr(thing, "__module__", None) == module
            yield f"name {module}:{name}{_arguments(thing) if is_own else ''}"
            if is_own and inspect.isclass(thing):
                for member in sorted(own_members(thing)):
                    method = inspect.getattr_static(thing, member, None)
                    is_method = inspect.isroutine(method) and callable(getattr(thing, member))
                    arguments = _arguments(getattr(thing, member)) if is_method else ""
                    yield f"name {module}:{name}.{member}{arguments}"


def commands():
    for name, app in sorted(get_commands().items()):
        if app.startswith(PACKAGES):
            for action in load_command_class(app, name).create_parser("", name)._actions:
                for flag in action.option_strings or [action.dest]:
                    for choice in action.choices or [""]:
                        yield f"command {name} {flag} {choice}".strip()


def routes(patterns=None, namespace="", prefix="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, inner, path)
        else:
            yield f"route {path} {namespace + each.name if each.name else ''}".strip()


def _modules():
    for package in PACKAGES:
        yield package
        for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            if "._" not in found.name and ".migrations" not in found.name:
                yield found.name


def top_level_names(module):
    """What a module defines. A package also offers what it imports from its own modules."""
    source = Path(find_spec(module).origin)
    found = []
    for node in ast.parse(source.read_bytes()).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            found.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            found += [each.id for each in _stored(node) if isinstance(each, ast.Name)]
        elif isinstance(node, ast.ImportFrom) and node.level and source.stem == "__init__":
            found += [alias.asname or alias.name for alias in node.names]
    return [name for name in dict.fromkeys(found) if not name.startswith("_")]


def _stored(node):
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    return [each for target in targets for each in ast.walk(target)]


def own_members(cls):
    """A class's methods, attributes and fields, and what its methods set on `self`."""
    found = {*vars(cls), *inspect.get_annotations(cls)}
    if inspect.isfunction(init := vars(cls).get("__init__")):
        found |= {step.argval for step in dis.get_instructions(init) if step.opname == "STORE_ATTR"}
    return {name for name in found if not name.startswith("_")}


def _arguments(thing):
    try:
        signature = inspect.signature(thing)
    except (TypeError, ValueError):
        return ""
    bare = (
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in signature.parameters.values()
    )
    return str(inspect.Signature(bare, __validate_parameters__=False)).replace("=0", "=")
