#include "sim/catalog/set_number.h"

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/key.h"
#include "sim/catalog/pattern.h"
#include "sim/catalog/terms.h"

namespace lanesim::catalog {
namespace {

using ::google::protobuf::FieldDescriptor;

// Factors are counted in millionths, so that 50 times 1.15 is exactly 57.5.
constexpr int64_t kWholeFactor = 1'000'000;

// Holds the parts of "KEY=VALUE", or of "KEY+=VALUE" and its like.
struct Assignment {
  bool Adds() const { return operation == '+' || operation == '-'; }
  bool Scales() const {
    return Adds() ? value.ends_with('%') : operation != '=';
  }

  std::string key;
  // One of = + - * and /.
  char operation = '=';
  std::string value;
};

absl::StatusOr<Assignment> SplitSetting(const std::string& setting) {
  const size_t equals = setting.find('=');
  if (equals == std::string::npos) {
    return absl::InvalidArgumentError(absl::StrCat(
        text::Quote(setting),
        " is not KEY=VALUE, such as units.der_freischutz.attack=140"));
  }
  Assignment parts = {.key = setting.substr(0, equals),
                      .value = setting.substr(equals + 1)};
  if (!parts.key.empty() && absl::StrContains("+-*/", parts.key.back())) {
    parts.operation = parts.key.back();
    parts.key.pop_back();
  }
  absl::StripAsciiWhitespace(&parts.key);
  absl::StripAsciiWhitespace(&parts.value);
  return parts;
}

// Returns whether the name of a field, or a key, is that of a percentage.
bool IsPercentage(std::string_view name) {
  return QuantityOf(name) == Quantity::kPercent || name.ends_with("defense");
}

// Refuses what may have been meant as either of two changes.
absl::Status CheckIsUnambiguous(const Assignment& parts) {
  const std::string key = text::Escape(parts.key);
  if (IsGroup(parts.key) && !parts.Scales()) {
    return absl::InvalidArgumentError(absl::StrCat(
        key, " can only be scaled, as in ", key, "*=2 or ", key, "+=10%"));
  }
  if (parts.operation == '=' && parts.value.starts_with('+')) {
    const std::string given = text::Escape(parts.value.substr(1));
    const absl::string_view number = absl::StripSuffix(given, "%");
    const bool adds_points = IsPercentage(absl::AsciiStrToLower(parts.key));
    if (number != given && !adds_points) {
      return absl::InvalidArgumentError(
          absl::StrCat(key, "=+", given, " has its signs swapped: write ", key,
                       "+=", given));
    }
    return absl::InvalidArgumentError(absl::StrCat(
        key, "=+", given, " could mean two things: write ", key, "+=", number,
        " to add, or ", key, "=", number, " to set"));
  }
  if (parts.operation != '=' && parts.key.ends_with('.')) {
    return absl::InvalidArgumentError(absl::StrCat(
        text::Quote(parts.key),
        " ends in a dot; to double every number there, write ", key, "* *= 2"));
  }
  return absl::OkStatus();
}

// Removes from `value` the unit of its field, as in "15%" or "500 ms".
absl::string_view WithoutUnit(absl::string_view value,
                              const FieldDescriptor& field) {
  const Quantity quantity = QuantityOf(field.name());
  if (quantity == Quantity::kPlain) return value;
  return absl::StripSuffix(value, quantity == Quantity::kTime ? "ms" : "%");
}

// Reads "1.5" or "150%" as millionths.
std::optional<int64_t> ReadFactor(absl::string_view value) {
  const double unit = absl::ConsumeSuffix(&value, "%") ? 0.01 : 1;
  double factor = 0;
  if (!absl::SimpleAtod(value, &factor) || !(std::abs(factor) < 1e10))
    return std::nullopt;
  return std::llround(factor * unit * kWholeFactor);
}

// These two return the new value of a number that is `old`. An error's message
// is a predicate of the number's key.
absl::StatusOr<absl::int128> ScaledNumber(const Assignment& parts,
                                          const FieldDescriptor& field,
                                          int32_t old) {
  const std::optional<int64_t> factor = ReadFactor(parts.value);
  if (!factor) {
    return absl::InvalidArgumentError(
        "needs a factor such as 1.5 or 150%, not " + text::Quote(parts.value));
  }
  if (parts.operation == '/' && *factor == 0)
    return absl::InvalidArgumentError("cannot be divided by 0");
  int64_t times = parts.operation == '/' ? kWholeFactor : *factor;
  const int64_t by = parts.operation == '/' ? *factor : kWholeFactor;
  if (parts.Adds()) times = by + (parts.operation == '+' ? times : -times);
  if (parts.Adds() && IsPercentage(field.name())) {
    const std::string sign = {parts.operation, '='};
    return absl::InvalidArgumentError(absl::StrCat(
        "is a percentage itself, so ", sign, text::Escape(parts.value),
        " could mean two things: write ", sign,
        static_cast<double>(*factor) * 100 / kWholeFactor, " for points, or *=",
        static_cast<double>(times) / kWholeFactor, " to scale it"));
  }
  // Halves are rounded away from 0.
  const absl::int128 twice = absl::int128(old) * times * 2 / by;
  return (twice + (twice < 0 ? -1 : 1)) / 2;
}

absl::StatusOr<absl::int128> NewNumber(const Assignment& parts,
                                       const FieldDescriptor& field,
                                       int32_t old) {
  if (parts.Scales()) return ScaledNumber(parts, field, old);
  int32_t number = 0;
  if (!absl::SimpleAtoi(WithoutUnit(parts.value, field), &number)) {
    return absl::InvalidArgumentError(
        "must be a whole number that fits int32, not " +
        text::Quote(parts.value));
  }
  if (parts.operation == '=') return absl::int128(number);
  return old + absl::int128(number) * (parts.operation == '+' ? 1 : -1);
}

absl::Status SetFormatVersion(const Assignment& parts, v1::Catalog& catalog) {
  uint32_t version = 0;
  if (parts.operation != '=' || !absl::SimpleAtoi(parts.value, &version)) {
    return text::FieldError("format_version",
                            "must be set to a whole number that fits uint32, "
                            "not " +
                                text::Quote(parts.value));
  }
  catalog.set_format_version(version);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<Path>> SetNumbers(const std::string& setting,
                                             v1::Catalog& catalog) {
  ASSIGN_OR_RETURN(const Assignment parts, SplitSetting(setting));
  RETURN_IF_ERROR(CheckIsUnambiguous(parts));
  ASSIGN_OR_RETURN(std::vector<Path> paths,
                   ExpandKey(catalog, parts.key, KeyTarget::kNumber));
  // Every number in the schema is an int32, except `format_version`.
  if (paths[0].back().field->cpp_type() == FieldDescriptor::CPPTYPE_UINT32) {
    RETURN_IF_ERROR(SetFormatVersion(parts, catalog));
    return paths;
  }
  std::vector<int32_t> numbers;
  numbers.reserve(paths.size());
  fiber::PauseCounter pause(64);
  for (const Path& path : paths) {
    pause.Step();
    const FieldDescriptor* field = path.back().field;
    absl::StatusOr<absl::int128> number =
        NewNumber(parts, *field, NumberAt(catalog, path));
    if (parts.operation != '=' && field->has_presence() &&
        !HasValueAt(Parent(catalog, path), path.back())) {
      number = absl::InvalidArgumentError(
          "has no value to change; give it one with =");
    } else if (number.ok() && (*number > std::numeric_limits<int32_t>::max() ||
                               *number < std::numeric_limits<int32_t>::min())) {
      number = absl::InvalidArgumentError("would no longer fit int32");
    }
    if (!number.ok())
      return text::FieldError(FormatKey(catalog, path),
                              number.status().message());
    numbers.push_back(static_cast<int32_t>(*number));
  }
  for (size_t i = 0; i < paths.size(); ++i) {
    pause.Step();
    SetNumberAt(catalog, paths[i], numbers[i]);
  }
  return paths;
}

}  // namespace lanesim::catalog
