#include "service/bindings/c/json_text.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "service/bindings/c/errors.h"
#include "sim/base/json/json_reader.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"

namespace lanesim::bindings {

absl::Status ReadJsonArgument(const char* json, const char* name,
                              const char* prefix,
                              google::protobuf::Message& out) {
  RETURN_IF_ERROR(CheckNotNull(json, name));
  const absl::Status status = json::ReadJson(json, name, out);
  if (status.ok()) return absl::OkStatus();
  text::FieldFault fault = text::FaultOf(status).value_or(text::FieldFault());
  // Only a fault outside any field needs the message's line and column.
  if (fault.path.empty()) {
    fault.path = name;
    return text::WithFault(status, fault);
  }
  fault.path.insert(0, prefix);
  return text::WithFault({status.code(), fault.ToString()}, fault);
}

char* NewText(std::string_view text) {
  char* const copy = new char[text.size() + 1];
  *std::ranges::copy(text, copy).out = '\0';
  return copy;
}

std::string JsonText(const google::protobuf::Message& message,
                     const json::JsonStyle& style) {
  std::string text;
  json::WriteJson(
      message, [&text](std::string_view piece) { text += piece; }, style);
  return text;
}

char* NewJson(const google::protobuf::Message& message,
              const json::JsonStyle& style) {
  return NewText(JsonText(message, style));
}

}  // namespace lanesim::bindings
