"""Recording an entry: resolving, deciding and appending it, and its receipt."""
