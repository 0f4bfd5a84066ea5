// The answer to a call that the relay ends itself, while its request is still
// arriving. It has the same trailers as any other failed call.

#ifndef LANESIM_SERVICE_SERVER_TRANSPORT_REFUSAL_H_
#define LANESIM_SERVICE_SERVER_TRANSPORT_REFUSAL_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "service/server/transport/http2.h"

namespace lanesim::server {

enum class RefusalReason : uint8_t { kTooLarge, kNoRoom, kCompression };

struct Refusal {
  static Refusal TooLarge(const std::string& message);
  // A `live` call is asked to wait less long.
  static Refusal NoRoom(bool live);
  // `accepted` lists the encodings that the call could have used.
  static Refusal Compression(const std::string& encoding, const char* accepted);

  void AppendTrailers(http2::HeaderFields& fields) const;

  RefusalReason reason = RefusalReason::kTooLarge;
  absl::Status error;
  std::string accepted_encodings{};
  std::string caller{};
  std::string request_id{};
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_REFUSAL_H_
