"""What moves on a sheet: Health, fatigue, corruption, Conviction and relationships."""
