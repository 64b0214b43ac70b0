from mlviz.ui import shell

shell.show("mnist_umap")
