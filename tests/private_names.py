"""An import-linter contract: an underscore means that no other package uses the name."""

import ast
from pathlib import Path

from importlinter import Contract, ContractCheck, output


class PrivateNames(Contract):
    def check(self, graph, verbose):
        found = [use for path in sorted(Path("mlviz").rglob("*.py")) for use in private_uses(path)]
        return ContractCheck(kept=not found, metadata={"found": found})

    def render_broken_contract(self, check):
        for use in check.metadata["found"]:
            output.print_error(use)


def private_uses(path):
    """Both `from package import _name` and `module._name` count."""
    package, imported = list(path.parent.parts), {}
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    uses = []
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                name = ".".join(filter(None, [getattr(node, "module", None), alias.name]))
                imported[alias.asname or alias.name] = name
                uses.append((node.lineno, name))
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in imported:
            uses.append((node.lineno, f"{imported[node.value.id]}.{node.attr}"))
    for line, name in uses:
        if name.startswith("mlviz.") and _owner(name.split(".")) not in (None, package):
            yield f"{path}:{line} uses {name}"


def _owner(parts):
    """The package that holds the first private part of a dotted name, if there is one."""
    for place, part in enumerate(parts):
        if part.startswith("_") and not part.endswith("__"):
            holder = parts[:place]
            while not Path(*holder).is_dir():
                holder.pop()
            return holder
    return None
