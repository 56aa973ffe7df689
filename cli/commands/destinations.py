"""What the commands that write an export or a page share."""

from ..framework.params import flag

FORCE = flag("--force", "Replace the file, whatever would be lost. A campaign is never replaced.")
