"""The scenes of lessons that have several, a package for each lesson."""
