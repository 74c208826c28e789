import ast
import sys

from tests.harness.server import ROOT


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." if node.level else node.module.partition(".")[0]


def test_a_migration_imports_only_django_and_the_standard_library():
    """Our own code changes, and an old migration must go on doing what it did."""
    paths = [*ROOT.glob("games/*/migrations/*.py"), *ROOT.glob("freecell_site/migrations/*.py")]
    allowed = {"django", *sys.stdlib_module_names}
    others = {str(path): set(imported_packages(path)) - allowed for path in paths}
    assert paths
    assert {path: packages for path, packages in others.items() if packages} == {}
