from mlviz.ui import shell

shell.show("least_squares")
