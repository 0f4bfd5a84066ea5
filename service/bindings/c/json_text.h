// Reads the JSON that callers pass, and writes the text that they receive. All
// functions are thread-safe.

#ifndef LANESIM_SERVICE_BINDINGS_C_JSON_TEXT_H_
#define LANESIM_SERVICE_BINDINGS_C_JSON_TEXT_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "google/protobuf/message.h"
#include "sim/base/json/json_writer.h"

namespace lanesim::bindings {

// Reads the argument `name`. The path of a faulty field opens with `prefix`.
absl::Status ReadJsonArgument(const char* json, const char* name,
                              const char* prefix,
                              google::protobuf::Message& out);

std::string JsonText(const google::protobuf::Message& message,
                     const json::JsonStyle& style);

// These return a text that the caller must free with `delete[]`.
char* NewText(std::string_view text);
char* NewJson(const google::protobuf::Message& message,
              const json::JsonStyle& style = {});

}  // namespace lanesim::bindings

#endif  // LANESIM_SERVICE_BINDINGS_C_JSON_TEXT_H_
