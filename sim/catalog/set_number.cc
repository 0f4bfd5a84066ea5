#include "sim/catalog/set_number.h"

#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/key.h"
#include "sim/catalog/terms.h"

namespace lanesim::catalog {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

// Removes from `value` the unit of its field, as in "15%" or "500 ms".
std::string WithoutUnit(std::string value, const FieldDescriptor& field) {
  absl::StripAsciiWhitespace(&value);
  const Quantity quantity = QuantityOf(field.name());
  if (quantity == Quantity::kPlain) return value;
  return std::string(
      absl::StripSuffix(value, quantity == Quantity::kTime ? "ms" : "%"));
}

// Every number in the schema is an int32, except the uint32 `format_version`.
absl::Status Store(const std::string& value, const Path& path, Message& root) {
  const auto& [field, index] = path.back();
  const std::string digits = WithoutUnit(value, *field);
  const bool is_unsigned = field->cpp_type() == FieldDescriptor::CPPTYPE_UINT32;
  int32_t number = 0;
  uint32_t version = 0;
  if (is_unsigned ? !absl::SimpleAtoi(digits, &version)
                  : !absl::SimpleAtoi(digits, &number)) {
    return text::FieldError(
        FormatKey(root, path),
        absl::StrCat("must be a whole number that fits ", field->type_name(),
                     ", not ", text::Quote(value)));
  }
  Message& parent = MutableParent(root, path);
  const auto& reflection = *parent.GetReflection();
  if (is_unsigned) {
    reflection.SetUInt32(&parent, field, version);
  } else if (index == Step::kWhole) {
    reflection.SetInt32(&parent, field, number);
  } else {
    reflection.SetRepeatedInt32(&parent, field, index, number);
  }
  return absl::OkStatus();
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
