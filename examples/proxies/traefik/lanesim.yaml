# Traefik's routes to three lanesim servers, which must run with
# --shutdown-delay-ms 5000. docs/proxies.md explains each setting.

http:
  routers:
    lanesim:
      entryPoints: [lanesim]
      rule: PathPrefix(`/`)
      middlewares: [lanesim-retry]
      service: lanesim
    # Traefik cannot copy a client's address into a header of our choice. So
    # each network whose clients do not name themselves needs a router like this.
    lanesim-analysts:
      entryPoints: [lanesim]
      rule: ClientIP(`10.0.8.0/24`) && !HeaderRegexp(`x-lanesim-caller`, `.`)
      middlewares: [lanesim-analysts, lanesim-retry]
      service: lanesim

  middlewares:
    lanesim-analysts:
      headers:
        customRequestHeaders:
          x-lanesim-caller: analysts
    # This repeats only a call that could not be sent, as to a server that died.
    lanesim-retry:
      retry:
        attempts: 10

  services:
    lanesim:
      loadBalancer:
        servers:
          - url: h2c://10.0.0.1:50051
          - url: h2c://10.0.0.2:50051
          - url: h2c://10.0.0.3:50051
        healthCheck:
          mode: grpc
          interval: 1s
          timeout: 3s
