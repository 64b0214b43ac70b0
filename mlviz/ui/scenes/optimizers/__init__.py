"""The scenes of the optimizers lesson."""
