#include "sim/catalog/faults.h"

#include <limits>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/field_error.h"
#include "sim/engine/inputs.h"

namespace lanesim::catalog {

LineEditor PrefixPlace(PlaceFinder place_of, LineEditor then) {
  return [place_of = std::move(place_of), then = std::move(then)](
             const Path& path, std::string line) {
    if (place_of) line = absl::StrCat(place_of(path), ": ", line);
    return then ? then(path, std::move(line)) : line;
  };
}

void Faults::Add(const Node& at, std::string cause) {
  FaultList::Add(full() ? Path() : at.path(), std::move(cause));
}

void Faults::Add(const Node& at, Step step, std::string cause) {
  Path path = full() ? Path() : at.path();
  path.push_back(step);
  FaultList::Add(std::move(path), std::move(cause));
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
  if (!at.reflection().HasField(at.message(), at.Field(field)))
    Add(at, field, "is required");
}

void Faults::ExpectOnly(const Node& at,
                        absl::Span<const std::string_view> fields,
                        const std::string& what) {
  for (const auto* field : at.SetFields()) {
    if (!absl::c_linear_search(fields, field->name()))
      Add(at, Step{field}, absl::StrCat("does not belong to ", what));
  }
}

void Faults::ExpectId(const Node& at, const char* field, const IdTable& table) {
  const std::string id =
      at.reflection().GetString(at.message(), at.Field(field));
  if (id.empty()) {
    ExpectSet(at, field);
  } else if (table.Find(id) == engine::kNone) {
    // Suggesting an id reads the whole table, which an unlisted fault can skip.
    Add(at, field, full() ? "" : table.Unknown(id));
  }
}

absl::Status Faults::ToStatus(const google::protobuf::Message& root,
                              const LineEditor& edit) const {
  if (empty()) return absl::OkStatus();
  const auto keyed = [&](const Fault& fault) {
    return text::FieldFault{FormatKey(root, fault.place), fault.cause};
  };
  return text::WithFault(FaultList::ToStatus([&](const Fault& fault) {
                           return edit(fault.place, keyed(fault).ToString());
                         }),
                         keyed(listed().front()));
}

}  // namespace lanesim::catalog
