#include "service/cli/print/message_json.h"

#include <string>
#include <string_view>

#include "google/protobuf/message.h"
#include "sim/base/json/json_writer.h"

namespace lanesim::cli {

namespace {

std::string ToJson(const google::protobuf::Message& message, bool defaults) {
  std::string json;
  json::WriteJson(message, [&json](std::string_view piece) { json += piece; },
                  {.defaults = defaults});
  return json;
}

}  // namespace

std::string MessageJson(const google::protobuf::Message& message) {
  return ToJson(message, /*defaults=*/true);
}

OutputContent JsonLine(const google::protobuf::Message& message) {
  return [&message](const auto& write) {
    json::WriteJson(message, write);
    write("\n");
  };
}

std::string JsonWithoutDefaults(const google::protobuf::Message& message) {
  return ToJson(message, /*defaults=*/false);
}

}  // namespace lanesim::cli
