// Moves messages between gRPC's buffers and strings.
//
// Use these instead of keeping a grpc::Slice. A slice that gRPC has filled must
// be freed inside gRPC's execution context, which a ByteBuffer sets up and a
// Slice does not. Freeing the last reference on one of our threads can crash.

#ifndef LANESIM_SERVICE_NET_BYTE_BUFFER_H_
#define LANESIM_SERVICE_NET_BYTE_BUFFER_H_

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "grpc/byte_buffer.h"
#include "grpc/compression.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/slice.h"

namespace lanesim::net {

// Hands `bytes` over to gRPC without copying them.
inline grpc::ByteBuffer ToBuffer(std::string bytes) {
  auto* const owner = new std::string(std::move(bytes));
  const grpc::Slice slice(
      owner->data(), owner->size(),
      [](void* string) { delete static_cast<std::string*>(string); }, owner);
  return {&slice, 1};
}

// Copies the buffer's bytes to the end of `out`. Returns false if it holds no
// message.
inline bool AppendTo(const grpc::ByteBuffer& buffer, std::string& out) {
  // The buffer keeps its own references, so these are never the last.
  std::vector<grpc::Slice> slices;
  if (!buffer.Dump(&slices).ok()) return false;
  out.reserve(out.size() + buffer.Length());
  for (const grpc::Slice& slice : slices)
    out.append(reinterpret_cast<const char*>(slice.begin()), slice.size());
  return true;
}

// Returns the buffer's last `count` bytes, or all if it has fewer.
inline std::string LastBytes(const grpc::ByteBuffer& buffer, size_t count) {
  std::vector<grpc::Slice> slices;
  std::string last;
  if (!buffer.Dump(&slices).ok()) return last;
  for (; !slices.empty() && last.size() < count; slices.pop_back()) {
    const grpc::Slice& slice = slices.back();
    const size_t taken = std::min(slice.size(), count - last.size());
    last.insert(last.begin(), slice.end() - taken, slice.end());
  }
  return last;
}

// Only gRPC's C interface says whether a buffer is compressed. A ByteBuffer is
// a pointer to the C struct and nothing else, as gRPC's header asserts.
inline grpc_byte_buffer* CoreBuffer(const grpc::ByteBuffer& buffer) {
  return *reinterpret_cast<grpc_byte_buffer* const*>(&buffer);
}

inline bool IsMarkedAsGzip(const grpc::ByteBuffer& buffer) {
  return buffer.Valid() &&
         CoreBuffer(buffer)->data.raw.compression == GRPC_COMPRESS_GZIP;
}

// Has gRPC send the buffer as a message that is compressed already.
inline void MarkAsGzip(grpc::ByteBuffer& buffer) {
  CoreBuffer(buffer)->data.raw.compression = GRPC_COMPRESS_GZIP;
}

}  // namespace lanesim::net

#endif  // LANESIM_SERVICE_NET_BYTE_BUFFER_H_
