"""Questions about a campaign: sheets, the log, the audit, and what players may see of them."""
