"""What the lessons teach: arrays in, frozen dataclasses out."""
