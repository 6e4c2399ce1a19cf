"""Finding recipes, photos and moments, and answering questions about the cooking programs."""
