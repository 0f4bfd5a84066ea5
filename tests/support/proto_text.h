// Prints a message for a test that parses the text, or compares it with a
// literal. DebugString will not do: newer releases of protobuf mark its output
// so that it cannot be parsed.

#ifndef LANESIM_TESTS_SUPPORT_PROTO_TEXT_H_
#define LANESIM_TESTS_SUPPORT_PROTO_TEXT_H_

#include <string>

#include "absl/strings/ascii.h"
#include "google/protobuf/message.h"
#include "google/protobuf/text_format.h"

namespace lanesim {

// Returns the text format, on one line.
inline std::string ProtoText(const google::protobuf::Message& message) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  printer.SetUseUtf8StringEscaping(true);
  std::string text;
  printer.PrintToString(message, &text);
  absl::StripTrailingAsciiWhitespace(&text);
  return text;
}

}  // namespace lanesim

#endif  // LANESIM_TESTS_SUPPORT_PROTO_TEXT_H_
