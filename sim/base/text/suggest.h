// Finds what someone meant to type. All functions are thread-safe.
//
//   DidYouMean("scarcrow", ids)  ->  ; did you mean "scarecrow"?

#ifndef LANESIM_SIM_BASE_TEXT_SUGGEST_H_
#define LANESIM_SIM_BASE_TEXT_SUGGEST_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/types/span.h"

namespace lanesim::text {

// Returns the candidate that is the fewest edits away from `word`, and the
// first of those that tie. Differences that FoldLetters removes cost nothing. A
// missing prefix, as in "fifo" for "TIE_BREAK_FIFO", costs one edit. Only the
// start of a huge word is compared. `candidates` must not be empty.
std::string_view NearestMatch(std::string_view word,
                              absl::Span<const std::string_view> candidates);

// Returns the nearest candidate that was plausibly meant, if there is one:
// `word` is that candidate mistyped, cut short or with an ending added.
std::optional<std::string_view> FindSuggestion(
    std::string_view word, absl::Span<const std::string_view> candidates);

// Returns an ending for an error message that names the result of
// FindSuggestion. It is empty if there is no suggestion.
std::string DidYouMean(std::string_view word,
                       absl::Span<const std::string_view> candidates);

// Returns a suggestion as DidYouMean does, or lists all the choices if none is
// near. Use it for short lists of the program's own words.
std::string DidYouMeanOrChoices(std::string_view word,
                                absl::Span<const std::string_view> choices);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_SUGGEST_H_
