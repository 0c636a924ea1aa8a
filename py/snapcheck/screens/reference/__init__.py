"""Rules, Forecast and Falling."""
