# Traefik 3.7's install configuration, for `traefik --configFile=traefik.yaml`.
# The servers are in lanesim.yaml. docs/proxies.md explains each setting.

global:
  checkNewVersion: false
  sendAnonymousUsage: false

entryPoints:
  lanesim:
    address: 127.0.0.1:50050
    http2:
      maxConcurrentStreams: 1024

providers:
  file:
    filename: /etc/traefik/lanesim.yaml
