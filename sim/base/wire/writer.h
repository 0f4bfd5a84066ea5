// Writes a message's fields straight in protobuf's wire format, for code that
// cannot afford to build the message first.
//
//   Writer out;
//   out.Number(v1::Event::kTimeMsFieldNumber, 1500);
//   out.Message(v1::Event::kReviveFieldNumber, [&] {
//     out.Number(v1::Revive::kHpFieldNumber, 40);
//   });
//   const std::string event = std::move(out).Take();
//
// Fields that are written in the order of their numbers give the bytes that
// protobuf itself would write.

#ifndef LANESIM_SIM_BASE_WIRE_WRITER_H_
#define LANESIM_SIM_BASE_WIRE_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "google/protobuf/io/coded_stream.h"
#include "sim/base/wire/wire_format.h"

namespace lanesim::wire {

// Not thread-safe. Any write may pause the fiber once the message is large.
class Writer {
 public:
  // These three leave out a field that has its default value, as proto3 does.
  // Number takes any integer or enum, but not a zigzag or fixed-size field.
  void Number(int field, int64_t value) {
    if (value != 0) Tagged(VarintTag(field), value);
  }
  void Flag(int field, bool value) { Number(field, value ? 1 : 0); }
  void Text(int field, std::string_view text) {
    if (!text.empty()) Encoded(field, text);
  }

  // Writes a field that holds a message, whose own fields `write` writes.
  void Message(int field, auto write) {
    Header(field, 0);
    const size_t start = size_;
    write();
    if (size_ - start < kLeastTwoByteLength) {
      buffer_[start - 1] = static_cast<char>(size_ - start);
    } else {
      SetLongLength(start);
    }
  }
  // Writes a field that holds a message which is already encoded.
  void Encoded(int field, std::string_view message) {
    Header(field, message.size());
    Append(message);
  }
  // Opens a field that holds a message of `size` bytes, which the caller writes
  // next. Unlike Message, this never has to move a large message afterwards.
  void Header(int field, size_t size) { Tagged(DelimitedTag(field), size); }
  // Adds fields that are already encoded.
  void Append(std::string_view fields);

  size_t size() const { return size_; }
  // The view is valid until the next write.
  std::string_view bytes() const { return {buffer_.data(), size_}; }
  void Reserve(size_t size) { buffer_.reserve(size); }
  // Drops what has been written since size() returned `size`.
  void Truncate(size_t size) { size_ = size; }
  std::string Take() &&;

 private:
  static constexpr size_t kLeastTwoByteLength = 128;
  static constexpr size_t kMostTaggedBytes = 15;

  void Tagged(uint32_t tag, uint64_t value) {
    using ::google::protobuf::io::CodedOutputStream;
    if (buffer_.size() - size_ < kMostTaggedBytes) AddRoom();
    auto* const begin = reinterpret_cast<uint8_t*>(buffer_.data());
    size_ = CodedOutputStream::WriteVarint64ToArray(
                value, CodedOutputStream::WriteTagToArray(tag, begin + size_)) -
            begin;
  }
  void AddRoom();
  // Replaces the one-byte length of the message that began at `start`.
  void SetLongLength(size_t start);

  // The first `size_` bytes have been written, and the rest is room for more.
  std::string buffer_;
  size_t size_ = 0;
};

}  // namespace lanesim::wire

#endif  // LANESIM_SIM_BASE_WIRE_WRITER_H_
