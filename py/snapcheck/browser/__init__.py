"""The only package that calls browser APIs.

It uses PyScript's API, except for Pyodide's `JsException` and `create_once_callable`.
"""
