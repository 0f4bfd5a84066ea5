# Installs Traefik, which Debian lacks.
# shellcheck shell=bash

install_conda "${installed:?}" traefik=3.7.1
export PATH=$installed/bin:$PATH
