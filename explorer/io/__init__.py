"""Files in (`read`) and results out (`write`)."""
