#include "sim/describe/phrases.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/base/text/format.h"

namespace lanesim::describe {

std::string Times(int64_t number) {
  if (number == 1) return "once";
  return number == 2 ? "twice" : text::FormatInteger(number) + " times";
}

std::string Ordinal(int64_t number) {
  constexpr const char* kEndings[] = {"th", "st", "nd", "rd"};
  const bool is_regular = number % 10 > 3 || number / 10 % 10 == 1;
  return absl::StrCat(number, kEndings[is_regular ? 0 : number % 10]);
}

std::string Quantity(const google::protobuf::FieldDescriptor& field,
                     int64_t value) {
  const std::string& name = field.name();
  if (name.ends_with("_ms")) return text::FormatDuration(value);
  const bool is_percent = name.ends_with("pct") || name == "defense";
  return text::FormatInteger(value) + (is_percent ? "%" : "");
}

std::string EnumWord(const google::protobuf::EnumDescriptor& type, int value) {
  const auto* known = type.FindValueByNumber(value);
  if (known == nullptr) return kNoWords;
  if (value == 0) return "none";
  // Each enum's first value is its prefix followed by UNSPECIFIED.
  const std::string word =
      known->name().substr(type.value(0)->name().rfind("UNSPECIFIED"));
  return type.name() == "Grade" ? word : absl::AsciiStrToLower(word);
}

std::string Listed(std::vector<std::string> items,
                   const std::string& conjunction) {
  if (items.size() < 2) return absl::StrJoin(items, "");
  const std::string last = std::move(items.back());
  items.pop_back();
  return absl::StrCat(absl::StrJoin(items, ", "), " ", conjunction, " ", last);
}

std::string Capitalized(std::string text) {
  if (!text.empty()) text[0] = absl::ascii_toupper(text[0]);
  return text;
}

std::string Sentence(std::string text) {
  return Capitalized(std::move(text)) + ".";
}

}  // namespace lanesim::describe
