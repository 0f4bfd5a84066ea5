// Owns a file descriptor, such as a socket's.

#ifndef LANESIM_SERVICE_NET_DESCRIPTOR_H_
#define LANESIM_SERVICE_NET_DESCRIPTOR_H_

#include <unistd.h>

#include <utility>

namespace lanesim::net {

class Descriptor {
 public:
  // A negative `number`, as a failed system call returns, gives a descriptor
  // that is not open.
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.Release()) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (is_open()) close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int get() const { return number_; }
  // Gives up ownership. The caller must close the returned descriptor.
  int Release() { return std::exchange(number_, -1); }

 private:
  int number_;
};

}  // namespace lanesim::net

#endif  // LANESIM_SERVICE_NET_DESCRIPTOR_H_
