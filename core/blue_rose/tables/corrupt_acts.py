"""The TN of the corruption test for each degree of transgression."""

CORRUPT_ACTS = {"minor": 11, "significant": 13, "major": 17, "grave": 19}
