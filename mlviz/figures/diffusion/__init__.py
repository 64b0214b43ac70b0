"""From noise to data: in the plane, and for digits."""
