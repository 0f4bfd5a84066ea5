// Types that own a file descriptor or a C library's object, and release it.

#ifndef LANESIM_SERVICE_NET_HANDLES_H_
#define LANESIM_SERVICE_NET_HANDLES_H_

#include <unistd.h>

#include <memory>
#include <utility>

namespace lanesim::net {

class FileDescriptor {
 public:
  // A negative `number`, as a failed system call returns, gives a descriptor
  // that is not open.
  explicit FileDescriptor(int number = -1) : number_(number) {}
  FileDescriptor(FileDescriptor&& other) noexcept : number_(other.Release()) {}
  FileDescriptor& operator=(FileDescriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~FileDescriptor() {
    if (is_open()) close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int get() const { return number_; }
  // Gives up ownership. The caller must close the returned descriptor.
  int Release() { return std::exchange(number_, -1); }

 private:
  int number_;
};

template <auto Free>
struct FreedBy {
  void operator()(auto* owned) const { Free(owned); }
};

// A unique_ptr that frees its object with the given function:
//
//   Owned<SSL, SSL_free> session(SSL_new(context));
template <typename T, auto Free>
using Owned = std::unique_ptr<T, FreedBy<Free>>;

}  // namespace lanesim::net

#endif  // LANESIM_SERVICE_NET_HANDLES_H_
