"""Finding one puzzle that meets a section's requirements."""
