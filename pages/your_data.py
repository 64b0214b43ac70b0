from mlviz.ui import shell

shell.show("your_data")
