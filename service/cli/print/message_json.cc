#include "service/cli/print/message_json.h"

#include <string>
#include <string_view>

#include "google/protobuf/message.h"
#include "sim/text/json_writer.h"

namespace lanesim::cli {

namespace {

std::string ToJson(const google::protobuf::Message& message, bool defaults) {
  std::string json;
  text::WriteJson(message, [&json](std::string_view piece) { json += piece; },
                  {.defaults = defaults});
  return json;
}

}  // namespace

std::string MessageJson(const google::protobuf::Message& message) {
  return ToJson(message, /*defaults=*/true);
}

Content JsonLine(const google::protobuf::Message& message) {
  return [&message](const auto& write) {
    text::WriteJson(message, write);
    write("\n");
  };
}

std::string BriefJson(const google::protobuf::Message& message) {
  return ToJson(message, /*defaults=*/false);
}

}  // namespace lanesim::cli
