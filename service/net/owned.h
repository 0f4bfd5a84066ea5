// Owned is a unique_ptr that frees a C library's object with the given
// function.
//
//   Owned<SSL, SSL_free> session(SSL_new(context));

#ifndef LANESIM_SERVICE_NET_OWNED_H_
#define LANESIM_SERVICE_NET_OWNED_H_

#include <memory>

namespace lanesim::net {

template <auto Free>
struct FreedBy {
  void operator()(auto* owned) const { Free(owned); }
};

template <typename T, auto Free>
using Owned = std::unique_ptr<T, FreedBy<Free>>;

}  // namespace lanesim::net

#endif  // LANESIM_SERVICE_NET_OWNED_H_
