// Gives the words for the catalog's enum values, and the units of its numbers.

#ifndef LANESIM_SIM_CATALOG_TERMS_H_
#define LANESIM_SIM_CATALOG_TERMS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "google/protobuf/descriptor.h"

namespace lanesim::catalog {

// Turns TRIGGER_LOW_HP into "low_hp". An unknown value gives "".
inline std::string ValueName(const google::protobuf::EnumDescriptor& type,
                             int value) {
  const auto* const known = type.FindValueByNumber(value);
  if (known == nullptr) return "";
  // All values share the prefix of the first one, which ends in UNSPECIFIED.
  return absl::AsciiStrToLower(
      known->name().substr(type.value(0)->name().rfind('_') + 1));
}
template <typename Enum>
std::string ValueName(Enum value) {
  return ValueName(*google::protobuf::GetEnumDescriptor<Enum>(), value);
}

enum class Quantity : uint8_t { kPlain, kPercent, kTime };

// Returns what a number measures, which the end of its field's name says.
inline Quantity QuantityOf(std::string_view field) {
  if (field.ends_with("pct") || field.ends_with("_pcts"))
    return Quantity::kPercent;
  return field.ends_with("_ms") ? Quantity::kTime : Quantity::kPlain;
}

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_TERMS_H_
