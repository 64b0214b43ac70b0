"""The scenes of the classifiers lesson."""
