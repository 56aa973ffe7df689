"""What commands are made of, and how a line finds and runs one."""
