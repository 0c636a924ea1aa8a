"""Share, the live link and the players' view."""
