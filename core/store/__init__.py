"""The campaign file: rows of bytes, their chain, and the snapshots beside them."""
