from mlviz.ui import shell

shell.show("point_clouds")
