#include "sim/base/text/suggest.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/types/span.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/unicode.h"
#include "sim/base/text/utf8.h"

namespace lanesim::text {
namespace {

constexpr size_t kMaxCompared = 64;
constexpr int kCandidatesBetweenPauses = 16;

using Letters = std::u32string_view;

// Returns the letters that are compared, which for a huge word are its first.
std::u32string ComparedLetters(std::string_view word) {
  std::u32string letters = FoldLetters(
      word.substr(0, ValidUtf8Length(word.substr(0, 4 * kMaxCompared))));
  letters.resize(std::min(letters.size(), kMaxCompared));
  return letters;
}

// Counts insertions, deletions, changes and swaps of neighbours. Gives up with
// `bound` once the answer cannot be below it.
int EditDistance(Letters a, Letters b, int bound) {
  if (std::abs(std::ssize(a) - std::ssize(b)) >= bound) return bound;
  std::array<std::array<int, kMaxCompared + 1>, 3> rows;
  int* older = rows[0].data();
  int* above = rows[1].data();
  int* row = rows[2].data();
  std::iota(row, row + b.size() + 1, 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    row = std::exchange(older, std::exchange(above, row));
    int least = row[0] = static_cast<int>(i);
    for (size_t j = 1; j <= b.size(); ++j) {
      const int change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], older[j - 2] + 1);
      least = std::min(least, row[j]);
    }
    if (least >= bound) return bound;
  }
  return row[b.size()];
}

bool LacksOnlyPrefix(Letters word, Letters candidate) {
  return candidate.size() > word.size() && candidate.ends_with(word) &&
         candidate[candidate.size() - word.size() - 1] == '_';
}

// Removes the whole words with which both `a` and `b` start, and those with
// which both end.
void DropSharedWords(Letters& a, Letters& b) {
  for (size_t end = a.find('_');
       end != Letters::npos && b.starts_with(a.substr(0, end + 1));
       end = a.find('_')) {
    a.remove_prefix(end + 1);
    b.remove_prefix(end + 1);
  }
  for (size_t start = a.rfind('_');
       start != Letters::npos && b.ends_with(a.substr(start));
       start = a.rfind('_')) {
    b.remove_suffix(a.size() - start);
    a = a.substr(0, start);
  }
}

// Returns whether there is at most one edit for every three letters. Shared
// words do not excuse a different one: ACTION_TAUNT is not a typo for
// ACTION_TICK.
bool IsMistyped(Letters typed, Letters known) {
  constexpr int kMostEdits = 4;
  const int allowed =
      std::clamp(static_cast<int>(typed.size()) / 3, 1, kMostEdits);
  const int edits = EditDistance(typed, known, allowed + 1);
  if (edits > allowed) return false;
  if (edits <= 1) return edits < std::ssize(typed);
  DropSharedWords(typed, known);
  return 5 * edits <= 3 * std::max(std::ssize(typed), std::ssize(known));
}

bool IsNear(Letters typed, Letters known) {
  // Fewer letters than these match by chance.
  constexpr size_t kShortestStart = 3;
  constexpr size_t kShortestPart = 4;
  if (IsMistyped(typed, known) || LacksOnlyPrefix(typed, known)) return true;
  if (std::min(typed.size(), known.size()) >= kShortestStart &&
      (typed.starts_with(known) || known.starts_with(typed))) {
    return true;
  }
  return typed.size() >= kShortestPart &&
         (known.find(typed) != Letters::npos ||
          IsMistyped(typed, known.substr(known.rfind('_') + 1)));
}

}  // namespace

std::string_view NearestMatch(std::string_view word,
                              absl::Span<const std::string_view> candidates) {
  const std::u32string typed = ComparedLetters(word);
  std::string_view nearest;
  int least = std::numeric_limits<int>::max();
  fiber::PauseCounter pause(kCandidatesBetweenPauses);
  for (const std::string_view candidate : candidates) {
    pause.Step();
    if (fiber::StopRequested()) break;
    const std::u32string known = ComparedLetters(candidate);
    const int distance =
        LacksOnlyPrefix(typed, known) ? 1 : EditDistance(typed, known, least);
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::optional<std::string_view> FindSuggestion(
    std::string_view word, absl::Span<const std::string_view> candidates) {
  const std::u32string typed = ComparedLetters(word);
  std::vector<std::string_view> near;
  fiber::PauseCounter pause(kCandidatesBetweenPauses);
  for (const std::string_view candidate : candidates) {
    pause.Step();
    if (fiber::StopRequested()) break;
    if (IsNear(typed, ComparedLetters(candidate))) near.push_back(candidate);
  }
  if (near.empty()) return std::nullopt;
  return NearestMatch(word, near);
}

std::string DidYouMean(std::string_view word,
                       absl::Span<const std::string_view> candidates) {
  const std::optional<std::string_view> meant =
      FindSuggestion(word, candidates);
  return meant ? "; did you mean " + Quote(*meant) + "?" : "";
}

std::string DidYouMeanOrChoices(std::string_view word,
                                absl::Span<const std::string_view> choices) {
  std::string advice = DidYouMean(word, choices);
  if (!advice.empty()) return advice;
  const std::vector<std::string> names(choices.begin(), choices.end());
  return "; the choices are " + absl::StrJoin(names, ", ");
}

}  // namespace lanesim::text
