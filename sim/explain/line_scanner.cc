#include "sim/explain/line_scanner.h"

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
#include "sim/explain/words.h"
#include "sim/text/number.h"
#include "sim/text/quote.h"
#include "sim/text/suggest.h"
#include "sim/text/utf8.h"

namespace lanesim::explain {

bool LineScanner::Precedes(char sign) const {
  return line_.substr(PastSpaces(at_)).starts_with(sign);
}

bool LineScanner::Take(char sign) {
  StartToken();
  if (!Precedes(sign)) return false;
  ++at_;
  return true;
}

bool LineScanner::TakeDash() {
  StartToken();
  const size_t before = at_;
  for (const std::string_view dash : {"-", "\u2013", "\u2014", "\u2212"}) {
    if (line_.substr(before).starts_with(dash)) at_ += dash.size();
  }
  return at_ > before;
}

bool LineScanner::AtEnd() {
  StartToken();
  return at_ == line_.size();
}

std::string LineScanner::Word() {
  StartToken();
  std::string word;
  while (at_ < line_.size() && absl::ascii_isalpha(line_[at_])) {
    word += absl::ascii_tolower(line_[at_++]);
  }
  return word;
}

bool LineScanner::Name(std::string_view ends, std::string_view& name) {
  if (Take('"')) {
    const size_t close = line_.find('"', at_);
    if (close == std::string_view::npos) return Fail("the quote is not closed");
    name = line_.substr(at_, close - at_);
    at_ = close + 1;
    return true;
  }
  const size_t limit = std::min(line_.find_first_of(ends, at_), line_.size());
  for (size_t next = at_; next < limit; next = PastSpaces(at_)) {
    at_ = next + text::FirstCharacter(line_.substr(next)).bytes;
  }
  name = line_.substr(token_, at_ - token_);
  return true;
}

bool LineScanner::Id(v1::EntryKind kind, std::string_view name,
                     std::string& id) {
  if (name.empty()) return Fail("the " + KindName(kind) + "'s name is missing");
  absl::StatusOr<std::string> found = names_.Find(kind, name);
  if (!found.ok()) return Fail(std::string(found.status().message()));
  id = *std::move(found);
  return true;
}

bool LineScanner::Number(NumberSlot& slot) {
  StartToken();
  const std::string key(slot.key);
  if (slot.value.has_value()) return Fail(key + " is given twice");
  while (at_ < line_.size() && (absl::ascii_isalnum(line_[at_]) ||
                                line_[at_] == '-' || line_[at_] == '.')) {
    ++at_;
  }
  const std::string_view digits = line_.substr(token_, at_ - token_);
  const std::optional<absl::int128> number = text::ParseWholeNumber(digits);
  if (!number.has_value() || *number < slot.least || *number > slot.most) {
    return Fail(absl::StrCat(key, " must be ", slot.least, " to ", slot.most,
                             ", not ", text::Quote(digits)));
  }
  slot.value = static_cast<int32_t>(*number);
  return true;
}

bool LineScanner::KeyedNumber(std::string_view key,
                              std::span<NumberSlot> slots) {
  std::vector<std::string_view> keys;
  for (NumberSlot& slot : slots) {
    if (FoldName(slot.key) == FoldName(key)) return Take('=') && Number(slot);
    keys.push_back(slot.key);
  }
  return Fail("unknown number " + text::Quote(key) +
              text::DidYouMeanOrChoices(key, keys));
}

bool LineScanner::Fail(std::string cause) {
  fault_ = std::move(cause);
  return false;
}

bool LineScanner::FailPast(int limit, const char* things) {
  return Fail(absl::StrCat("a deck holds at most ", limit, " ", things));
}

size_t LineScanner::PastSpaces(size_t at) const {
  while (const size_t bytes = LeadingSpace(line_.substr(at))) at += bytes;
  return at;
}

}  // namespace lanesim::explain
