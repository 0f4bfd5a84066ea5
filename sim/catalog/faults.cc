#include "sim/catalog/faults.h"

#include <limits>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/engine/inputs.h"

namespace lanesim::catalog {

bool Faults::Overflows() {
  if (listed_.size() < kMaxListed) return false;
  ++unlisted_;
  return true;
}

void Faults::Add(const Node& at, std::string cause) {
  if (!Overflows()) listed_.push_back({at.path(), std::move(cause)});
}

void Faults::Add(const Node& at, Step step, std::string cause) {
  if (Overflows()) return;
  listed_.push_back({at.path(), std::move(cause)});
  listed_.back().path.push_back(step);
}

void Faults::Add(const Node& at, const char* field, std::string cause) {
  Add(at, Step{at.Field(field)}, std::move(cause));
}

void Faults::ExpectRange(const Node& at, const char* field, int32_t min,
                         int32_t max) {
  const auto* number = at.Field(field);
  if (number->has_presence() &&
      !at.reflection().HasField(at.message(), number)) {
    return;
  }
  const int32_t value = at.reflection().GetInt32(at.message(), number);
  if (value >= min && value <= max) return;
  Add(at, field,
      max == std::numeric_limits<int32_t>::max()
          ? absl::StrCat("must be ", min, " or more, not ", value)
          : absl::StrCat("must be ", min, " to ", max, ", not ", value));
}

void Faults::ExpectSize(const Node& at, const char* list, int min, int max) {
  const int size = at.reflection().FieldSize(at.message(), at.Field(list));
  if (size >= min && size <= max) return;
  if (min == max) {
    Add(at, list, absl::StrCat("must hold ", min, ", not ", size));
    return;
  }
  Add(at, list,
      min == 0 ? absl::StrCat("may hold at most ", max, ", not ", size)
               : absl::StrCat("must hold ", min, " to ", max, ", not ", size));
}

void Faults::ExpectSet(const Node& at, const char* field) {
  if (!at.reflection().HasField(at.message(), at.Field(field))) {
    Add(at, field, "is required");
  }
}

void Faults::ExpectOnly(const Node& at,
                        absl::Span<const std::string_view> fields,
                        const std::string& what) {
  for (const auto* field : at.SetFields()) {
    if (!absl::c_linear_search(fields, field->name())) {
      Add(at, Step{field}, absl::StrCat("does not belong to ", what));
    }
  }
}

void Faults::ExpectId(const Node& at, const char* field, const IdTable& table) {
  const std::string id =
      at.reflection().GetString(at.message(), at.Field(field));
  if (id.empty()) {
    ExpectSet(at, field);
  } else if (table.Find(id) == engine::kNone && !Overflows()) {
    // Only for a listed fault, because a suggestion reads the whole table.
    Add(at, field, table.Unknown(id));
  }
}

absl::Status Faults::ToStatus(const google::protobuf::Message& root,
                              const PlaceFinder& place_of) const {
  if (listed_.empty()) return absl::OkStatus();
  std::vector<std::string> lines;
  for (const auto& [path, cause] : listed_) {
    std::string& line = lines.emplace_back();
    if (place_of) absl::StrAppend(&line, place_of(path), ": ");
    if (!path.empty()) absl::StrAppend(&line, FormatKey(root, path), ": ");
    line += cause;
  }
  if (unlisted_ > 0) lines.push_back(absl::StrCat("and ", unlisted_, " more"));
  return absl::InvalidArgumentError(absl::StrJoin(lines, "\n"));
}

}  // namespace lanesim::catalog
