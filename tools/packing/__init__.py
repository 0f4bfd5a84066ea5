"""What tools/release runs to make the tarball's folder and the wheel."""
