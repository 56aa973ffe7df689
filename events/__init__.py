"""The stored vocabulary: frozen structs, and nothing that computes."""
