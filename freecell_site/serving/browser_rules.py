"""Compiles `games.engine.rules` to the JavaScript module that the browser plays by."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

from games.engine import rules

# Under the static files. `rules.d.ts` beside it gives the types.
MODULE = "js/table/rules.js"
# Python needs these for sets and dictionaries, and JavaScript would never call them.
_PYTHON_ONLY = {"__eq__", "__hash__", "__repr__", "_contents"}


def compile_rules() -> str:
    # Imported here, since only the first start of a release needs it.
    import pscript

    folder = Path(rules.__file__).parent
    trees = {path.stem: ast.parse(path.read_text()) for path in sorted(folder.glob("[!_]*.py"))}
    imported = {name: _siblings_imported(tree) for name, tree in trees.items()}
    order = TopologicalSorter(imported).static_order()
    whole = ast.Module([node for name in order for node in trees[name].body], [])
    script = pscript.py2js(ast.unparse(_Stripper().visit(whole)), docstrings=False)
    public = sorted(name for name in script.meta["vars_defined"] if not name.startswith("_"))
    return f"{script}\nexport {{ {', '.join(public)} }};\n"


def _siblings_imported(tree: ast.Module) -> list[str]:
    modules = [node.module or "" for node in tree.body if isinstance(node, ast.ImportFrom)]
    return [name.rpartition(".")[2] for name in modules if name.startswith(rules.__name__)]


class _Stripper(ast.NodeTransformer):
    """Removes what means nothing once the modules are one script."""

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        return None

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return None if ast.unparse(node.annotation) == "TypeAlias" else node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST | None:
        return None if node.name in _PYTHON_ONLY else node
