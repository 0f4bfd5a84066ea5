#include "sim/base/wire/writer.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "google/protobuf/io/coded_stream.h"
#include "sim/base/fiber/containers.h"

namespace lanesim::wire {

void Writer::Append(std::string_view fields) {
  if (fields.size() <= buffer_.size() - size_) {
    fields.copy(buffer_.data() + size_, fields.size());
  } else {
    buffer_.resize(size_);
    fiber::Append(buffer_, fields);
  }
  size_ += fields.size();
}

std::string Writer::Take() && {
  buffer_.resize(std::exchange(size_, 0));
  return std::move(buffer_);
}

void Writer::AddRoom() {
  static constexpr std::array<char, 512> kRoom = {};
  fiber::Append(buffer_, {kRoom.data(), kRoom.size()});
}

void Writer::SetLongLength(size_t start) {
  std::array<uint8_t, kMostTaggedBytes> length = {};
  const size_t count =
      google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(
          size_ - start, length.data()) -
      length.data();
  buffer_.replace(start - 1, 1, reinterpret_cast<const char*>(length.data()),
                  count);
  size_ += count - 1;
}

}  // namespace lanesim::wire
