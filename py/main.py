"""The entry point that PyScript runs."""

from snapcheck.browser.start import start_app

await start_app()  # type: ignore[top-level-await]  # noqa: F704, PLE1142
