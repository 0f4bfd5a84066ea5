// The signs, names and numbers of a deck's line, for its parsers. A method that
// reads returns whether it succeeded, and otherwise leaves a fault.

#ifndef LANESIM_SIM_DECKS_NOTATION_SCANNER_H_
#define LANESIM_SIM_DECKS_NOTATION_SCANNER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "lanesim/v1/replay.pb.h"
#include "sim/catalog/name_index.h"

namespace lanesim::decks {

// What ends a name.
inline constexpr std::string_view kNameTerminators = "/,@;*+()=";

// A number that the line may give once.
struct NumberField {
  std::string_view key;
  int32_t least;
  int32_t most;
  std::optional<int32_t> value = {};
};

// `line` and `names` must outlive it. Spaces before a token are skipped.
class NotationScanner {
 public:
  NotationScanner(std::string_view line, const catalog::NameIndex& names)
      : line_(line), names_(names) {}

  bool NextIs(char sign) const;
  // These three never leave a fault.
  bool Consume(char sign);
  // A "-", or what a word processor makes of one.
  bool ConsumeDash();
  bool AtEnd();
  // The ASCII letters that come next, in lower case. There may be none.
  std::string Word();

  // Reads a name in quotes, or up to one of `ends` less the spaces around it.
  bool Name(std::string_view ends, std::string_view& name);
  // Looks up `name`, the last token.
  bool Id(v1::EntryKind kind, std::string_view name, std::string& id);
  bool Number(NumberField& field);
  // Reads "=N" into the slot that `key`, the last token, names.
  bool KeyedNumber(std::string_view key, std::span<NumberField> fields);

  size_t at() const { return at_; }
  std::string_view rest() const { return line_.substr(at_); }
  void GoBackTo(size_t at) { token_ = at_ = at; }

  // These return false. The fault lies at the last token that was started.
  bool Fail(std::string cause);
  bool FailOverLimit(int limit, const char* things);
  const std::string& fault() const { return fault_; }
  size_t fault_at() const { return token_; }

 private:
  size_t PastSpaces(size_t at) const;
  void StartToken() { token_ = at_ = PastSpaces(at_); }

  const std::string_view line_;
  const catalog::NameIndex& names_;
  size_t at_ = 0;
  size_t token_ = 0;
  std::string fault_;
};

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_NOTATION_SCANNER_H_
