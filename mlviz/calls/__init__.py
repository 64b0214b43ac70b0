"""The notebook host: the calls of `import mlviz`. Each checks what it is given, then draws."""
