#!/bin/sh
# The runner behind python_test.bzl: python_test.sh PROGRAM TEST_FILE [IMPORT_PATH...]
set -eu

export LANESIM="$PWD/$1"
test_file=$2
shift 2
export PYTHONPATH="$PWD"
for path; do PYTHONPATH="$PYTHONPATH:$PWD/$path"; done
export TMPDIR="$TEST_TMPDIR"
# Bazel passes --test_filter in TESTBRIDGE_TEST_ONLY.
exec /usr/bin/python3 -B -m unittest --verbose \
  ${TESTBRIDGE_TEST_ONLY:+-k "$TESTBRIDGE_TEST_ONLY"} "$test_file"
