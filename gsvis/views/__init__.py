"""Charts, the player and exports."""
