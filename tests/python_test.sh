#!/bin/sh
# The runner behind python_test.bzl: python_test.sh PROGRAM TEST_FILE [IMPORT_PATH]
set -eu

export LANESIM="$PWD/$1"
export PYTHONPATH="$PWD${3:+:$PWD/$3}"
export TMPDIR="$TEST_TMPDIR"
# Bazel passes --test_filter in TESTBRIDGE_TEST_ONLY.
exec /usr/bin/python3 -B -m unittest --verbose \
  ${TESTBRIDGE_TEST_ONLY:+-k "$TESTBRIDGE_TEST_ONLY"} "$2"
