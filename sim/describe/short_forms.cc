#include "sim/describe/short_forms.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "google/protobuf/descriptor.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/terms.h"

namespace lanesim::describe {
namespace {

std::string UnitsMatching(const v1::Filter& filter) {
  std::vector<std::string> parts;
  if (!filter.lanes().empty()) {
    parts.push_back(
        absl::StrJoin(filter.lanes(), " or ", [](std::string* out, int lane) {
          *out += catalog::LaneName(static_cast<v1::Lane>(lane));
        }));
  }
  if (filter.grade() != v1::GRADE_UNSPECIFIED) {
    parts.push_back(absl::StrCat(
        "grade ", absl::StripPrefix(v1::Grade_Name(filter.grade()), "GRADE_")));
  }
  if (!filter.tag().empty())
    parts.push_back("tag " + text::Escape(filter.tag()));
  if (filter.has_interval_at_most_ms()) {
    parts.push_back(
        absl::StrCat("interval at most ", filter.interval_at_most_ms(), " ms"));
  }
  return parts.empty() ? "units" : "units (" + absl::StrJoin(parts, ", ") + ")";
}

}  // namespace

std::string CauseText(const v1::Cause& cause) {
  std::string text =
      catalog::KindName(cause.kind()) + " " + text::Escape(cause.entry());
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
  if (condition.has_total_hp()) {
    return "max HP of " + UnitsMatching(condition.total_hp());
  }
  if (condition.has_distinct_grades()) return "different grades";
  return "being in the " + catalog::LaneName(condition.own_lane()) + " lane";
}

}  // namespace lanesim::describe
