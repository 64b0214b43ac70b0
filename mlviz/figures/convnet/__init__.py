"""A ConvNet from the inside: its layers, its training and its mistakes."""
