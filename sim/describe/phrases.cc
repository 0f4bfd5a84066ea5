#include "sim/describe/phrases.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "google/protobuf/descriptor.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/terms.h"

namespace lanesim::describe {
namespace {

std::string UnitsMatching(const v1::Filter& filter) {
  std::vector<std::string> parts;
  if (!filter.lanes().empty()) {
    parts.push_back(
        absl::StrJoin(filter.lanes(), " or ", [](std::string* out, int lane) {
          *out += catalog::ValueName(static_cast<v1::Lane>(lane));
        }));
  }
  if (filter.grade() != v1::GRADE_UNSPECIFIED)
    parts.push_back("grade " +
                    EnumWord(*v1::Grade_descriptor(), filter.grade()));
  if (!filter.tag().empty())
    parts.push_back("tag " + text::Escape(filter.tag()));
  if (filter.has_interval_at_most_ms()) {
    parts.push_back(
        absl::StrCat("interval at most ", filter.interval_at_most_ms(), " ms"));
  }
  return parts.empty() ? "units" : "units (" + absl::StrJoin(parts, ", ") + ")";
}

}  // namespace

std::string Times(int64_t number) {
  if (number == 1) return "once";
  return number == 2 ? "twice" : text::FormatInteger(number) + " times";
}

std::string Ordinal(int64_t number) {
  constexpr const char* kEndings[] = {"th", "st", "nd", "rd"};
  const bool is_regular = number % 10 > 3 || number / 10 % 10 == 1;
  return absl::StrCat(number, kEndings[is_regular ? 0 : number % 10]);
}

std::string QuantityText(const google::protobuf::FieldDescriptor& field,
                         int64_t value, bool korean) {
  const catalog::Quantity quantity = catalog::QuantityOf(field.name());
  if (quantity == catalog::Quantity::kTime)
    return korean ? text::FormatKoreanDuration(value)
                  : text::FormatDuration(value);
  const bool is_percent =
      quantity == catalog::Quantity::kPercent || field.name() == "defense";
  return text::FormatInteger(value) + (is_percent ? "%" : "");
}

std::string EnumWord(const google::protobuf::EnumDescriptor& type, int value) {
  const std::string word =
      value == 0 ? "none" : catalog::ValueName(type, value);
  if (word.empty()) return kNoWords;
  return value != 0 && type.name() == "Grade" ? absl::AsciiStrToUpper(word)
                                              : word;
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

std::string CauseText(const v1::Cause& cause) {
  std::string text =
      catalog::ValueName(cause.kind()) + " " + text::Escape(cause.entry());
  if (cause.ability().empty()) return text;
  return text + " (" + text::Escape(cause.ability()) + ")";
}

std::string ModifiersText(const v1::Modifiers& modifiers) {
  using google::protobuf::FieldDescriptor;
  const auto& reflection = *v1::Modifiers::GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(modifiers, &fields);
  return absl::StrJoin(
      fields, ", ", [&](std::string* out, const FieldDescriptor* field) {
        absl::StrAppendFormat(out, "%s %+d", field->name(),
                              reflection.GetInt32(modifiers, field));
      });
}

std::string MeasureText(const v1::Condition& condition) {
  if (condition.has_count()) return UnitsMatching(condition.count());
  if (condition.has_total_hp())
    return "max HP of " + UnitsMatching(condition.total_hp());
  if (condition.has_distinct_grades()) return "different grades";
  return "being in the " + catalog::ValueName(condition.own_lane()) + " lane";
}

}  // namespace lanesim::describe
