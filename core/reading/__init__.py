"""Reading a campaign: sheets, the log in words, the audit, and what players may see of them."""
