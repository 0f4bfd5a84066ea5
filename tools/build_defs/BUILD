# Holds the .bzl files that the other packages load.
