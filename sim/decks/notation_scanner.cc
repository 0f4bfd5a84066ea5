#include "sim/decks/notation_scanner.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/base/text/unicode.h"
#include "sim/base/text/utf8.h"
#include "sim/base/text/whole_number.h"
#include "sim/catalog/terms.h"

namespace lanesim::decks {

bool NotationScanner::NextIs(char sign) const {
  return line_.substr(PastSpaces(at_)).starts_with(sign);
}

bool NotationScanner::Consume(char sign) {
  StartToken();
  if (!NextIs(sign)) return false;
  ++at_;
  return true;
}

bool NotationScanner::ConsumeDash() {
  StartToken();
  const size_t before = at_;
  for (const std::string_view dash : {"-", "\u2013", "\u2014", "\u2212"}) {
    if (line_.substr(before).starts_with(dash)) at_ += dash.size();
  }
  return at_ > before;
}

bool NotationScanner::AtEnd() {
  StartToken();
  return at_ == line_.size();
}

std::string NotationScanner::Word() {
  StartToken();
  std::string word;
  while (at_ < line_.size() && absl::ascii_isalpha(line_[at_]))
    word += absl::ascii_tolower(line_[at_++]);
  return word;
}

bool NotationScanner::Name(std::string_view ends, std::string_view& name) {
  if (Consume('"')) {
    const size_t close = line_.find('"', at_);
    if (close == std::string_view::npos) return Fail("the quote is not closed");
    name = line_.substr(at_, close - at_);
    at_ = close + 1;
    return true;
  }
  const size_t limit = std::min(line_.find_first_of(ends, at_), line_.size());
  for (size_t next = at_; next < limit; next = PastSpaces(at_))
    at_ = next + text::FirstCharacter(line_.substr(next)).bytes;
  name = line_.substr(token_, at_ - token_);
  return true;
}

bool NotationScanner::Id(v1::EntryKind kind, std::string_view name,
                         std::string& id) {
  if (name.empty())
    return Fail("the " + catalog::ValueName(kind) + "'s name is missing");
  absl::StatusOr<std::string> found = names_.FindId(kind, name);
  if (!found.ok())
    return Fail(std::string(found.status().message()), v1::REASON_UNKNOWN_ID);
  id = *std::move(found);
  return true;
}

bool NotationScanner::Number(NumberField& field) {
  StartToken();
  const std::string key(field.key);
  if (field.value.has_value()) return Fail(key + " is given twice");
  while (at_ < line_.size() && (absl::ascii_isalnum(line_[at_]) ||
                                line_[at_] == '-' || line_[at_] == '.')) {
    ++at_;
  }
  const std::string_view digits = line_.substr(token_, at_ - token_);
  const std::optional<absl::int128> number = text::ParseWholeNumber(digits);
  if (!number.has_value() || *number < field.least || *number > field.most) {
    return Fail(absl::StrCat(key, " must be ", field.least, " to ", field.most,
                             ", not ", text::Quote(digits)),
                v1::REASON_NUMBER_OUT_OF_RANGE);
  }
  field.value = static_cast<int32_t>(*number);
  return true;
}

bool NotationScanner::KeyedNumber(std::string_view key,
                                  std::span<NumberField> fields) {
  std::vector<std::string_view> keys;
  for (NumberField& field : fields) {
    if (text::FoldName(field.key) == text::FoldName(key))
      return Consume('=') && Number(field);
    keys.push_back(field.key);
  }
  return Fail("unknown number " + text::Quote(key) +
              text::DidYouMeanOrChoices(key, keys));
}

bool NotationScanner::Fail(std::string cause, v1::Reason reason) {
  fault_reason_ = reason;
  fault_ = std::move(cause);
  return false;
}

bool NotationScanner::FailOverLimit(int limit, const char* things) {
  return Fail(absl::StrCat("a deck holds at most ", limit, " ", things),
              v1::REASON_TOO_MANY);
}

size_t NotationScanner::PastSpaces(size_t at) const {
  while (const size_t bytes = text::LeadingSpace(line_.substr(at))) at += bytes;
  return at;
}

}  // namespace lanesim::decks
