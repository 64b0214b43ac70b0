"""Settings that several lessons share, and that are more than one value: data, photos, drawings."""
