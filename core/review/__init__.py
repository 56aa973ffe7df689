"""Looking back on play: statistics, recaps and the frames of a replay."""
