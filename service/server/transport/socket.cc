#include "service/server/transport/socket.h"

#include <linux/sockios.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "openssl/err.h"
#include "openssl/ssl.h"
#include "service/server/transport/certificate_name.h"

namespace lanesim::server {
namespace {

int PlainOutcome(ssize_t result) {
  if (result > 0) return static_cast<int>(result);
  return result < 0 && errno == EAGAIN ? 0 : -1;
}

}  // namespace

Socket::Socket(net::FileDescriptor descriptor, const TlsStore* tls)
    : descriptor_(std::move(descriptor)), tls_(tls) {
  if (tls_ == nullptr) return;
  session_.reset(SSL_new(tls_->identity()->context.get()));
  SSL_set_fd(session_.get(), descriptor_.get());
  SSL_set_accept_state(session_.get());
  authorities_ = tls_->authorities();
  if (authorities_ != nullptr) authorities_->RequireSignedClient(*session_);
}

std::optional<size_t> Socket::Read(std::span<char> buffer) {
  size_t size = 0;
  // OpenSSL gives one record at a time. Asking for less than a whole one would
  // leave bytes in its buffer, where no poll would see them.
  do {
    const int count = ReadOnce(buffer.subspan(size));
    if (count < 0) return std::nullopt;
    if (count == 0) break;
    size += count;
  } while (tls_ != nullptr && buffer.size() - size >= kMinReadBytes);
  read_waits_to_write_ = tls_ != nullptr && SSL_want_write(session_.get());
  return size;
}

bool Socket::Write(std::string& bytes) {
  size_t sent = 0;
  while (sent < bytes.size()) {
    const int count = WriteOnce(std::span(bytes).subspan(sent));
    if (count < 0) return false;
    if (count == 0) break;
    sent += count;
  }
  bytes.erase(0, sent);
  return true;
}

void Socket::EndWriting() {
  if (tls_ != nullptr) SSL_shutdown(session_.get());
  shutdown(descriptor(), SHUT_WR);
}

bool Socket::IsDelivered() const {
  int unacknowledged = 0;
  ioctl(descriptor(), SIOCOUTQ, &unacknowledged);
  return unacknowledged == 0;
}

bool Socket::IsStillTrusted() {
  if (authorities_ == nullptr || SSL_is_init_finished(session_.get()) == 0)
    return true;
  std::shared_ptr<const ClientAuthorities> current = tls_->authorities();
  if (current == authorities_) return true;
  if (!current->Trusts(*session_)) {
    tls_error_ = "the client's authority is no longer trusted";
    return false;
  }
  authorities_ = std::move(current);
  return true;
}

std::string Socket::ClientName() const {
  // The handshake has required a certificate if there are authorities.
  if (authorities_ == nullptr) return "";
  return CertificateName(*SSL_get0_peer_certificate(session_.get()));
}

int Socket::ReadOnce(std::span<char> buffer) {
  if (tls_ == nullptr)
    return PlainOutcome(read(descriptor(), buffer.data(), buffer.size()));
  ERR_clear_error();
  return TlsOutcome(
      SSL_read(session_.get(), buffer.data(), static_cast<int>(buffer.size())));
}

int Socket::WriteOnce(std::span<const char> bytes) {
  if (tls_ == nullptr)
    return PlainOutcome(write(descriptor(), bytes.data(), bytes.size()));
  ERR_clear_error();
  return TlsOutcome(
      SSL_write(session_.get(), bytes.data(), static_cast<int>(bytes.size())));
}

int Socket::TlsOutcome(int result) {
  if (result > 0) return result;
  const int error = SSL_get_error(session_.get(), result);
  if (error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE) return 0;
  if (error == SSL_ERROR_SSL) tls_error_ = OpenSslReason();
  return -1;
}

}  // namespace lanesim::server
