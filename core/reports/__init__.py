"""Looking back on a campaign. Everything here is built from a View, and so holds only what that view may see."""
