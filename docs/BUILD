# The pages that tests follow.
exports_files(["tables.md"])
