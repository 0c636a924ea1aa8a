"""The app's state and services, and the base classes of screens. `Platform` hides the browser."""
