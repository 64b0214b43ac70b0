"""The scenes of /mnist_umap."""
