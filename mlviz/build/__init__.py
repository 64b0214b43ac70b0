"""Asset builders, run as `python -m mlviz.build NAME`. Not part of the public library."""
