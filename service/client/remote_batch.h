// Plays a batch on a server, however large its response.

#ifndef LANESIM_SERVICE_CLIENT_REMOTE_BATCH_H_
#define LANESIM_SERVICE_CLIENT_REMOTE_BATCH_H_

#include <cstdint>
#include <functional>
#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/client.h"
#include "sim/batch/sink.h"

namespace lanesim::client {

using VersionsCallback = std::function<void(const std::string& catalog_version,
                                            uint32_t rules_version)>;

// Makes as many calls as the server's response limit needs, and feeds `sink`
// what one call without that limit would have given. The request's own
// `max_response_bytes` is ignored. `on_versions` is called once, before the
// first result; Aborted if a later call is answered under other versions.
absl::Status RunRemote(Client& client, const v1::BatchSimulateRequest& request,
                       batch::Sink& sink, const VersionsCallback& on_versions);

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_REMOTE_BATCH_H_
