# Debian's nginx needs nothing more. It is in a folder that only root has on PATH.
# shellcheck shell=bash

export PATH=$PATH:/usr/sbin
