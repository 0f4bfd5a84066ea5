#include "sim/base/fiber/containers.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "sim/base/fiber/pause.h"

namespace lanesim::fiber {
namespace {

void AppendWithinCapacity(std::string& to, std::string_view bytes) {
  constexpr size_t kBytesBetweenPauses = 256 << 10;
  while (bytes.size() > kBytesBetweenPauses) {
    to.append(bytes.substr(0, kBytesBetweenPauses));
    bytes.remove_prefix(kBytesBetweenPauses);
    MayPause();
  }
  to.append(bytes);
}

}  // namespace

void Append(std::string& to, std::string_view bytes) {
  if (const size_t size = to.size() + bytes.size(); size > to.capacity()) {
    std::string larger;
    larger.reserve(std::max(size, 2 * to.capacity()));
    AppendWithinCapacity(larger, to);
    to.swap(larger);
  }
  AppendWithinCapacity(to, bytes);
}

}  // namespace lanesim::fiber
