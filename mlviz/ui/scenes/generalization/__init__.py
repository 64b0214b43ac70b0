"""The scenes of the generalization lesson."""
