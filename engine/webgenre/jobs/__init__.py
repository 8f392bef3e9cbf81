"""What the commands and the workbench do with the pipeline."""
