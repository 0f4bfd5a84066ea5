# Tests follow the pages.
exports_files(glob(["*.md"]))
