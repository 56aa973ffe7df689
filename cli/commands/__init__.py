"""The commands of every game, a module for each task."""
