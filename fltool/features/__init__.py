"""Evidence as numbers: one code for training and inference."""
