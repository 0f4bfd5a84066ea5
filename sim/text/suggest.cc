#include "sim/text/suggest.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/types/span.h"
#include "sim/text/quote.h"

namespace lanesim::text {
namespace {

constexpr size_t kMaxCompared = 64;

void FoldSpelling(std::string_view word, std::string& folded) {
  folded = word.substr(0, kMaxCompared);
  for (char& c : folded) {
    c = c == '-' || c == ' ' ? '_' : absl::ascii_tolower(c);
  }
}

// Counts insertions, deletions, changes and swaps of neighbours. Gives up with
// `bound` once the answer cannot be below it.
int EditDistance(std::string_view a, std::string_view b, int bound) {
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
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
      least = std::min(least, row[j]);
    }
    if (least >= bound) return bound;
  }
  return row[b.size()];
}

bool LacksOnlyPrefix(std::string_view word, std::string_view candidate) {
  return candidate.size() > word.size() && candidate.ends_with(word) &&
         candidate[candidate.size() - word.size() - 1] == '_';
}

}  // namespace

std::string_view Nearest(std::string_view word,
                         absl::Span<const std::string_view> candidates) {
  std::string typed;
  std::string known;
  FoldSpelling(word, typed);
  std::string_view nearest;
  int least = std::numeric_limits<int>::max();
  for (const std::string_view candidate : candidates) {
    FoldSpelling(candidate, known);
    const int distance =
        LacksOnlyPrefix(typed, known) ? 1 : EditDistance(typed, known, least);
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string DidYouMean(std::string_view word,
                       absl::Span<const std::string_view> candidates) {
  if (candidates.empty()) return "";
  return "; did you mean " + Quote(Nearest(word, candidates)) + "?";
}

std::string DidYouMeanIfClose(std::string_view word,
                              absl::Span<const std::string_view> candidates) {
  if (candidates.empty()) return "";
  std::string typed;
  std::string known;
  FoldSpelling(word, typed);
  FoldSpelling(Nearest(word, candidates), known);
  const int bound = static_cast<int>(typed.size()) / 3 + 1;
  const bool is_close = typed.starts_with(known) || known.starts_with(typed) ||
                        EditDistance(typed, known, bound) < bound;
  return is_close ? DidYouMean(word, candidates) : "";
}

}  // namespace lanesim::text
