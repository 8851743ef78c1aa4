"""What import-linter cannot see: a phase's module holds rules that all may read, and steps."""

import ast
from importlib import import_module
from pathlib import Path

import citow
from citow.engine.steps import Question, Step

SOURCE = Path(citow.__file__).parent


def test_nothing_outside_the_engine_imports_a_concrete_step():
    imported = {
        getattr(import_module(node.module), alias.name, None)
        for path in set(SOURCE.rglob("*.py")) - set((SOURCE / "engine").rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("citow.engine.")
        for alias in node.names
        if alias.name[0].isupper() and not alias.name.isupper()
    }
    steps = {one for one in imported if isinstance(one, type) and issubclass(one, Step)}
    assert steps == {Question}
