// Tells a call what only the relay knows about it: gRPC sees neither the
// client's address nor its certificate, and hides `grpc-accept-encoding`.
//
// The relay adds the note as the last of every call's headers. A client may
// send a header of the same name, so only the last one counts.

#ifndef LANESIM_SERVICE_SERVER_CALLS_RELAY_NOTE_H_
#define LANESIM_SERVICE_SERVER_CALLS_RELAY_NOTE_H_

#include <string>
#include <string_view>

namespace lanesim::server {

inline constexpr char kRelayNoteHeader[] = "lanesim-relay-bin";

struct RelayNote {
  // The note points into `bytes`, which Encode returned.
  static RelayNote Decode(std::string_view bytes) {
    const size_t space = bytes.find(' ');
    if (space == std::string_view::npos) return {};
    return {.accepts_gzip = bytes[0] == 'z',
            .address = bytes.substr(1, space - 1),
            .certificate_name = bytes.substr(space + 1)};
  }

  std::string Encode() const {
    return std::string(accepts_gzip ? "z" : "-")
        .append(address)
        .append(" ")
        .append(certificate_name);
  }

  bool accepts_gzip = false;
  // The client's HOST:PORT.
  std::string_view address{};
  // This is empty unless the connection has mutual TLS.
  std::string_view certificate_name{};
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_RELAY_NOTE_H_
