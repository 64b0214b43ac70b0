from mlviz.ui import shell

shell.show("language")
