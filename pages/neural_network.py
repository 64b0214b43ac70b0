from mlviz.ui import shell

shell.show("neural_network")
