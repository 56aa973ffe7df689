"""Campaigns and sheets, in and out of other formats."""
