// A non-blocking socket, in plaintext or under TLS.

#ifndef LANESIM_SERVICE_SERVER_TRANSPORT_SOCKET_H_
#define LANESIM_SERVICE_SERVER_TRANSPORT_SOCKET_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "openssl/ssl.h"
#include "service/net/handles.h"
#include "service/server/reload/tls_store.h"

namespace lanesim::server {

// Not thread-safe. The thread that uses it must block SIGPIPE.
class Socket {
 public:
  // The smallest buffer that Read accepts, which holds any one TLS record.
  static constexpr size_t kMinReadBytes = 16 << 10;

  // `descriptor` must be non-blocking. If `tls` is given, it must outlive the
  // socket, and the first calls to Read carry out the server's side of the
  // handshake.
  explicit Socket(net::FileDescriptor descriptor,
                  const TlsStore* tls = nullptr);

  int descriptor() const { return descriptor_.get(); }

  // Returns the number of bytes read, which is 0 if none have arrived, or
  // nothing once the connection has ended. `buffer` must hold kMinReadBytes.
  std::optional<size_t> Read(std::span<char> buffer);
  // Whether Read must be called again when the socket is writable.
  bool read_waits_to_write() const { return read_waits_to_write_; }

  // Sends as much of `bytes` as it can, and erases that from their front.
  // Returns false once the connection has ended.
  bool Write(std::string& bytes);

  // Tells the peer that nothing more will come. Reading goes on.
  void EndWriting();
  // Whether the peer has acknowledged all that was written.
  bool IsDelivered() const;

  // Whether the TlsStore's current authorities still trust the client. This is
  // true without mutual TLS, and until the handshake is done.
  bool IsStillTrusted();

  // Returns the name in the client's certificate, or an empty string without
  // mutual TLS. Call it once Read has returned some bytes.
  std::string ClientName() const;

  // Describes the TLS error that ended the connection, or is empty.
  const std::string& tls_error() const { return tls_error_; }

 private:
  // These return the bytes moved, 0 to wait, or -1 at the connection's end.
  int ReadOnce(std::span<char> buffer);
  int WriteOnce(std::span<const char> bytes);
  int TlsOutcome(int result);

  net::FileDescriptor descriptor_;
  const TlsStore* const tls_;
  net::Owned<SSL, SSL_free> session_;
  // The authorities that the client was last checked against.
  std::shared_ptr<const ClientAuthorities> authorities_;
  bool read_waits_to_write_ = false;
  std::string tls_error_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_SOCKET_H_
