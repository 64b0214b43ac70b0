"""Results in, animations out. Nothing here fits a model or caches."""
