"""The scenes of /convnet."""
