#!/bin/sh
# Starts nginx in the reports' pod. nginx exits if it cannot open one of its
# sockets, so the IPv6 ones are left out on a node whose kernel has no IPv6.
set -eu

if [ -e /proc/net/if_inet6 ]; then
  cat /scripts/nginx.conf
else
  grep -v 'listen \[' /scripts/nginx.conf
fi >/etc/nginx/conf.d/default.conf
exec nginx -g 'daemon off;'
