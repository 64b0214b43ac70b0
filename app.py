from mlviz.ui import shell

shell.run()
