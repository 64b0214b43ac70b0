from mlviz.ui import shell

shell.show("gradient_descent")
