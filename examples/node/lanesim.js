// Loads the API, and makes calls with balancing and retries.
/* eslint-env node */

const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { promisify } = require("node:util");
const grpc = require("@grpc/grpc-js");
const protoLoader = require("@grpc/proto-loader");

/** @import { ProtoGrpcType } from "./types/run_service" */

// Servers share their room among callers, so each service names itself.
const CALLER = "game-backend";
// The time for all the tries of one call.
const DEADLINE_MS = 10000;
const FIRST_WAIT_MS = 20;
const LONGEST_WAIT_MS = 1000;
// In a roll-out only some servers may hold a catalog, so a pinned call asks this many.
const SERVERS_TO_ASK = 8;

const definition = protoLoader.loadSync("lanesim/v1/run_service.proto", {
  includeDirs: [path.join(__dirname, "../../proto")],
  // A seed has 64 bits. `Number` would round it, and so turn an honest replay into a false one.
  longs: String,
  enums: String,
  keepCase: true,
  defaults: true,
});
const { v1 } = /** @type {ProtoGrpcType} */ (/** @type {unknown} */ (grpc.loadPackageDefinition(definition))).lanesim;

/**
 * Returns clients to keep for the life of the program.
 * @param {string} servers A NAME:PORT that resolves to every server, or IP:PORT,IP:PORT...
 */
function connect(servers) {
  const target = servers.includes(",") ? `ipv4:${servers}` : servers;
  const credentials = grpc.credentials.createInsecure();
  const options = {
    "grpc.service_config": JSON.stringify({ loadBalancingConfig: [{ round_robin: {} }] }),
    // By default, a server that has been down for a while is tried only every two minutes.
    "grpc.initial_reconnect_backoff_ms": FIRST_WAIT_MS,
    "grpc.max_reconnect_backoff_ms": LONGEST_WAIT_MS,
    "grpc.enable_http_proxy": 0,
  };
  return {
    battles: new v1.BattleService(target, credentials, options),
    runs: new v1.RunService(target, credentials, options),
  };
}

/**
 * @param {unknown} error
 * @param {string} name
 */
function trailer(error, name) {
  const { metadata } = /** @type {Partial<grpc.ServiceError>} */ (error);
  return metadata && /** @type {string | undefined} */ (metadata.get(name)[0]);
}

/**
 * Says why a call failed, as in "REASON_NOT_ENOUGH_GOLD". Only lanesim's own errors have a reason.
 * @param {unknown} error
 */
function reasonOf(error) {
  return trailer(error, "lanesim-reason");
}

/**
 * Returns the milliseconds to wait before another try, or -1 if another try cannot help.
 * @param {grpc.ServiceError} error
 */
function leastWaitMs(error) {
  // The trailer is -1 for a request that is too large. A busy proxy sends none.
  if (error.code === grpc.status.RESOURCE_EXHAUSTED) return Number(trailer(error, "grpc-retry-pushback-ms") || 0);
  // Without a reason, these come from a proxy that lost its server.
  if ([grpc.status.INTERNAL, grpc.status.UNKNOWN].includes(error.code)) return reasonOf(error) ? -1 : 0;
  return [grpc.status.UNAVAILABLE, grpc.status.CANCELLED].includes(error.code) ? 0 : -1;
}

/**
 * Sends a request until it has an answer or a final error. Every call of lanesim is safe to repeat.
 * @template Request, Response
 * @param {grpc.Client} client
 * @param {(request: Request, callback: grpc.requestCallback<Response>) => unknown} method
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function call(client, method, request) {
  const deadline = Date.now() + DEADLINE_MS;
  const metadata = new grpc.Metadata();
  metadata.set("x-lanesim-caller", CALLER);
  let misses = 0;
  for (let backoffMs = FIRST_WAIT_MS; ; backoffMs = Math.min(2 * backoffMs, LONGEST_WAIT_MS)) {
    try {
      return await Reflect.apply(promisify(method), client, [request, metadata, { deadline }]);
    } catch (error) {
      if (reasonOf(error) === "REASON_CATALOG_NOT_HELD" && ++misses < SERVERS_TO_ASK) continue;
      const leastMs = leastWaitMs(/** @type {grpc.ServiceError} */ (error));
      // The random part keeps clients that were refused together from returning together.
      const waitMs = Math.max(leastMs, backoffMs) * (1 + Math.random() / 5);
      if (leastMs < 0 || Date.now() + waitMs >= deadline) throw error;
      await sleep(waitMs);
    }
  }
}

module.exports = { v1, connect, call, reasonOf };
