"""The wording of the commands and events of every game, one module for each subject."""
