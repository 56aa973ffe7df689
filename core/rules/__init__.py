"""What every game's rules are built from: the seam with the engine, rulings, dice, sheet keys and names."""
