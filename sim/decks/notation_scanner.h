// Reads the punctuation, names and numbers in a line of deck notation. Unless
// noted, a method that reads returns false and records a fault if it fails.

#ifndef LANESIM_SIM_DECKS_NOTATION_SCANNER_H_
#define LANESIM_SIM_DECKS_NOTATION_SCANNER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "lanesim/v1/error.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/catalog/name_index.h"

namespace lanesim::decks {

// Any of these signs ends a name that is not in quotes.
inline constexpr std::string_view kNameTerminators = "/,@;*+()=";

// Describes a number that the line may give once, and receives its value.
struct NumberField {
  std::string_view key;
  int32_t least;
  int32_t most;
  std::optional<int32_t> value = {};
};

// `line` and `names` must outlive the scanner. It skips spaces before a token.
class NotationScanner {
 public:
  NotationScanner(std::string_view line, const catalog::NameIndex& names)
      : line_(line), names_(names) {}

  bool NextIs(char sign) const;
  // Consume, ConsumeDash, AtEnd and Word never record a fault.
  bool Consume(char sign);
  // Consumes a "-", or a dash that a word processor has put in its place.
  bool ConsumeDash();
  bool AtEnd();
  // Returns the ASCII letters that come next, if any, in lower case.
  std::string Word();

  // Reads a name in quotes, or else up to one of `ends`, without the spaces
  // around it.
  bool Name(std::string_view ends, std::string_view& name);
  // Finds the id for `name`, which must be the last token that was read.
  bool Id(v1::EntryKind kind, std::string_view name, std::string& id);
  bool Number(NumberField& field);
  // Reads "=N" into the field that `key`, the last token, names.
  bool KeyedNumber(std::string_view key, std::span<NumberField> fields);

  size_t at() const { return at_; }
  std::string_view rest() const { return line_.substr(at_); }
  void GoBackTo(size_t at) { token_ = at_ = at; }

  // These two record a fault at the start of the last token, and return false.
  bool Fail(std::string cause,
            v1::Reason reason = v1::REASON_MALFORMED_REQUEST);
  bool FailOverLimit(int limit, const char* things);
  const std::string& fault() const { return fault_; }
  v1::Reason fault_reason() const { return fault_reason_; }
  size_t fault_at() const { return token_; }

 private:
  size_t PastSpaces(size_t at) const;
  void StartToken() { token_ = at_ = PastSpaces(at_); }

  const std::string_view line_;
  const catalog::NameIndex& names_;
  size_t at_ = 0;
  size_t token_ = 0;
  std::string fault_;
  v1::Reason fault_reason_ = v1::REASON_UNSPECIFIED;
};

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_NOTATION_SCANNER_H_
