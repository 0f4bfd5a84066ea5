#include "tests/support/unary_client.h"

#include <memory>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "grpc/compression.h"
#include "grpcpp/client_context.h"
#include "lanesim/v1/battle_service.grpc.pb.h"
#include "service/client/channel.h"
#include "service/client/target.h"
#include "service/net/address.h"

namespace lanesim::support {
namespace {

// Despite its name, this argument is how long an attempt to connect may take.
constexpr std::pair kConnectTimeout(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, 3000);
// The benchmarks time the service without the cost of compression.
constexpr std::pair kNoCompression(
    GRPC_COMPRESSION_CHANNEL_ENABLED_ALGORITHMS_BITSET,
    1 << GRPC_COMPRESS_NONE);

}  // namespace

struct UnaryClient::Connection {
  explicit Connection(const net::Address& server)
      : address(server.ToString()),
        stub(client::OpenChannel(client::Target::At(server),
                                 {kConnectTimeout, kNoCompression})) {}

  const std::string address;
  v1::BattleService::Stub stub;
};

UnaryClient::UnaryClient(const std::string& target) {
  const absl::StatusOr<net::Address> address = net::ParseAddress(target);
  if (address.ok()) {
    connection_ = std::make_unique<Connection>(*address);
  } else {
    connection_ = address.status();
  }
}

UnaryClient::~UnaryClient() = default;

absl::StatusOr<v1::BatchSimulateResponse> UnaryClient::BatchSimulate(
    const v1::BatchSimulateRequest& request) {
  if (!connection_.ok()) return connection_.status();
  Connection& connection = **connection_;

  grpc::ClientContext context;
  v1::BatchSimulateResponse response;
  const grpc::Status result =
      connection.stub.BatchSimulate(&context, request, &response);
  if (result.ok()) return response;

  if (result.error_code() == grpc::StatusCode::UNAVAILABLE) {
    return absl::UnavailableError(absl::StrCat("cannot reach the server at ",
                                               connection.address, ": ",
                                               result.error_message()));
  }
  return absl::Status(static_cast<absl::StatusCode>(result.error_code()),
                      result.error_message());
}

}  // namespace lanesim::support
