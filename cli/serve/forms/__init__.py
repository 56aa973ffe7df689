"""Forms, for the Narrator and the seats alike. Each is made from the definition of its command."""
