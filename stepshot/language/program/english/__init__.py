"""Reading English steps as frames, by the regular shape of imperative sentences."""
