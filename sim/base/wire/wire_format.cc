#include "sim/base/wire/wire_format.h"

#include <cstdint>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/message_lite.h"
#include "google/protobuf/wire_format.h"
#include "google/protobuf/wire_format_lite.h"

namespace lanesim::wire {

using ::google::protobuf::internal::WireFormat;
using ::google::protobuf::internal::WireFormatLite;
using ::google::protobuf::io::CodedInputStream;

uint32_t TagOf(const google::protobuf::FieldDescriptor& field) {
  return WireFormat::MakeTag(&field);
}

bool SkipField(CodedInputStream& input, uint32_t tag) {
  return WireFormatLite::SkipField(&input, tag);
}

bool ReadMessage(CodedInputStream& input,
                 google::protobuf::MessageLite& message) {
  return WireFormatLite::ReadMessage(&input, &message);
}

}  // namespace lanesim::wire
