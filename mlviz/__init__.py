"""See the geometry of machine learning. The library is `maths`, `data` and `figures`."""
