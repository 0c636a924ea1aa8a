"""Reports which modules an import loads. Runs inside Pyodide, and imports only built-ins."""

import marshal
import sys


def import_modules(names: list[str], *, is_optional: bool) -> None:
    for name in names:
        try:
            __import__(name)
        except ModuleNotFoundError:
            # Some names are functions or classes, and some modules exist only in a browser.
            if not is_optional:
                raise


def list_modules() -> list[str]:
    return list(sys.modules)


def list_stdlib_paths() -> list[str]:
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    origins = (str(spec.origin) for spec in specs if spec)
    return [origin.partition(".zip/")[2] for origin in origins if ".zip/" in origin]


def record_snippets() -> dict[str, bytes]:
    """Return a dict that collects the code compiled for dataclasses and named tuples, by source."""
    importer = vars(sys.modules["sitecustomize"])
    compile_snippet = importer["compile_snippet"]
    snippets = {}

    def compile_and_record(source: str) -> object:
        code = compile_snippet(source)
        snippets[source] = marshal.dumps(code)
        return code

    importer["compile_snippet"] = compile_and_record
    return snippets
