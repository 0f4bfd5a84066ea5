#include "service/cli/print/message_json.h"

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "google/protobuf/message.h"
#include "google/protobuf/struct.pb.h"
#include "rapidjson/stringbuffer.h"
#include "rapidjson/writer.h"
#include "service/cli/io/streams.h"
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

absl::Status PrintJson(const google::protobuf::Message& message) {
  return PrintContent(JsonLine(message));
}

google::protobuf::Value NumberOrNull(std::optional<double> number) {
  google::protobuf::Value value;
  value.set_null_value(google::protobuf::NULL_VALUE);
  if (number.has_value()) value.set_number_value(*number);
  return value;
}

double RoundToDigits(double value, int digits) {
  return std::stod(absl::StrFormat("%.*g", digits, value));
}

std::string JsonString(const std::string& text) {
  rapidjson::StringBuffer json;
  rapidjson::Writer<rapidjson::StringBuffer>(json).String(text.data(),
                                                          text.size());
  return json.GetString();
}

}  // namespace lanesim::cli
