"""Blue Rose's actions, stunts, lasting effects and focuses, as rows of data."""
