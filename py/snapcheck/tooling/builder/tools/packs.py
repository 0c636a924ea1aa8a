"""Compiles Python to the packs that static/runtime/sitecustomize.py reads.

Runs inside Pyodide, because bytecode is specific to a Python version.
"""

import ast
import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from io import BytesIO

STANDARD_LIBRARY = next(entry for entry in sys.path if entry.endswith(".zip"))
# Python imports these before sitecustomize has installed the pack importer.
UNPACKED = ("encodings", "encodings.aliases", "encodings.utf_8", "sitecustomize")

Modules = dict[str, tuple[bool, bytes]]
Snippets = dict[str, bytes]


def read_stdlib_sources(paths: list[str]) -> dict[str, str]:
    with zipfile.ZipFile(STANDARD_LIBRARY) as library:
        return {path: library.read(path).decode() for path in paths}


def compile_modules(sources: dict[str, str]) -> Modules:
    modules = {}
    for path, source in sorted(sources.items()):
        name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        module = _strip_annotations(ast.parse(source, path))
        code = compile(module, path, "exec", dont_inherit=True, optimize=2)
        modules[name] = (path.endswith("/__init__.py"), marshal.dumps(code))
    return modules


def _strip_annotations(module: ast.Module) -> ast.Module:
    """Remove signature annotations from `module`: each compiles to an extra function."""
    for node in ast.walk(module):
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            continue
        if any("register" in ast.unparse(decorator) for decorator in node.decorator_list):
            continue  # singledispatch reads them
        node.returns = None
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
    return module


def create_pack(modules: Modules, names: list[str], snippets: Snippets, level: int) -> bytes:
    selected = {name: modules[name] for name in sorted(names) if name in modules}
    compiled = {source: bytes(snippets[source]) for source in sorted(snippets)}
    # Version 2 has no back-references, which depend on what else is in memory.
    content = marshal.dumps((selected, compiled), 2)
    return bytes(import_module("compression.zstd").compress(content, level))


def create_stdlib_zip(modules: Modules, names: list[str], level: int) -> bytes:
    """Return the zip that Pyodide loads as its standard library, with the modules `names`."""
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in UNPACKED:
            is_package, code = modules[name]
            path = name.replace(".", "/") + ("/__init__.pyc" if is_package else ".pyc")
            archive.writestr(zipfile.ZipInfo(path), MAGIC_NUMBER + bytes(12) + code)
        rest = [name for name in names if name not in UNPACKED]
        archive.writestr(zipfile.ZipInfo("start.pack"), create_pack(modules, rest, {}, level))
    return buffer.getvalue()
