"""The CLI, the build and the server. This package is not shipped to the browser."""
