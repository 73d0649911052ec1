from knn_ui.cli import main

main(prog_name="knn-digits")
