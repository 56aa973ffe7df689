"""The seats of a live table: the moves that a player is offered, and the limits on what they record."""
