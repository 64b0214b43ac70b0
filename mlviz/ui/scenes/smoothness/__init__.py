"""The scenes of the smoothness lesson. Each draws itself and returns its snippet."""
