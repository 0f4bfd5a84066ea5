#include "sim/catalog/set_number.h"

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "google/protobuf/reflection.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/key.h"

namespace lanesim::catalog {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

template <typename Number>
using Setter = void (google::protobuf::Reflection::*)(Message*,
                                                      const FieldDescriptor*,
                                                      Number) const;

// Removes from `value` the unit of its field, as in "15%" or "500 ms".
std::string WithoutUnit(std::string value, const FieldDescriptor& field) {
  absl::StripAsciiWhitespace(&value);
  const std::string& name = field.name();
  if (name.ends_with("_ms")) return std::string(absl::StripSuffix(value, "ms"));
  if (name.ends_with("_pct") || name.ends_with("_pcts"))
    return std::string(absl::StripSuffix(value, "%"));
  return value;
}

template <typename Number>
absl::Status Store(const std::string& value, const Path& path, Message& root,
                   Setter<Number> set) {
  const std::string digits = WithoutUnit(value, *path.back().field);
  Number number = 0;
  if constexpr (std::is_integral_v<Number>) {
    if (!absl::SimpleAtoi(digits, &number)) {
      return absl::InvalidArgumentError(
          absl::StrFormat("%s: must be a whole number that fits %s, not %s",
                          FormatKey(root, path), path.back().field->type_name(),
                          text::Quote(value)));
    }
  } else {
    double parsed = 0;
    const bool is_number = absl::SimpleAtod(digits, &parsed);
    number = static_cast<Number>(parsed);
    if (!is_number || !std::isfinite(number)) {
      return absl::InvalidArgumentError(
          absl::StrFormat("%s: must be a number, not %s", FormatKey(root, path),
                          text::Quote(value)));
    }
  }
  Message& parent = MutableParent(root, path);
  const auto& reflection = *parent.GetReflection();
  if (const auto& [field, index] = path.back(); index == Step::kWhole) {
    (reflection.*set)(&parent, field, number);
  } else {
    reflection.GetMutableRepeatedFieldRef<Number>(&parent, field)
        .Set(index, number);
  }
  return absl::OkStatus();
}

absl::Status Store(const std::string& value, const Path& path, Message& root) {
  using ::google::protobuf::Reflection;
  switch (path.back().field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return Store(value, path, root, &Reflection::SetInt32);
    case FieldDescriptor::CPPTYPE_INT64:
      return Store(value, path, root, &Reflection::SetInt64);
    case FieldDescriptor::CPPTYPE_UINT32:
      return Store(value, path, root, &Reflection::SetUInt32);
    case FieldDescriptor::CPPTYPE_UINT64:
      return Store(value, path, root, &Reflection::SetUInt64);
    case FieldDescriptor::CPPTYPE_FLOAT:
      return Store(value, path, root, &Reflection::SetFloat);
    default:
      return Store(value, path, root, &Reflection::SetDouble);
  }
}

}  // namespace

absl::StatusOr<Path> SetNumber(const std::string& setting,
                               v1::Catalog& catalog) {
  const size_t equals = setting.find('=');
  if (equals == std::string::npos) {
    return absl::InvalidArgumentError(absl::StrCat(
        text::Quote(setting),
        " is not KEY=VALUE, such as units.der_freischutz.attack=140"));
  }
  ASSIGN_OR_RETURN(Path path, ParseKey(catalog, setting.substr(0, equals),
                                       KeyTarget::kNumber));
  RETURN_IF_ERROR(Store(setting.substr(equals + 1), path, catalog));
  return path;
}

}  // namespace lanesim::catalog
