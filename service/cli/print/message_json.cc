#include "service/cli/print/message_json.h"

#include <string>

#include "google/protobuf/message.h"
#include "google/protobuf/util/json_util.h"

namespace lanesim::cli {

namespace {

std::string ToJson(const google::protobuf::Message& message, bool defaults) {
  google::protobuf::util::JsonPrintOptions options;
  options.always_print_primitive_fields = defaults;
  options.preserve_proto_field_names = true;
  std::string json;
  // Only well-known types and deep recursion can fail, and our messages have
  // neither.
  google::protobuf::util::MessageToJsonString(message, &json, options);
  return json;
}

}  // namespace

std::string MessageJson(const google::protobuf::Message& message) {
  return ToJson(message, /*defaults=*/true);
}

std::string BriefJson(const google::protobuf::Message& message) {
  return ToJson(message, /*defaults=*/false);
}

}  // namespace lanesim::cli
