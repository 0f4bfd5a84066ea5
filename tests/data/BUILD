# One case a line: a `name`, a BatchSimulate `request`, its right `response`
# and, for short battles, a `trace` of what happens.
exports_files(["conformance.jsonl"])
