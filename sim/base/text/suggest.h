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

// The candidate that the fewest edits turn `word` into, and the first of those
// that tie. Letter case and the choice of `_`, `-` or space are free, and so is
// most of a missing prefix, as in "fifo" for "TIE_BREAK_FIFO". Only the start
// of a huge word is looked at. `candidates` must not be empty.
std::string_view NearestMatch(std::string_view word,
                              absl::Span<const std::string_view> candidates);

// The nearest of the candidates that `word` may be a slip of: mistyped, cut
// short or with an ending added. Nothing if there is none.
std::optional<std::string_view> FindSuggestion(
    std::string_view word, absl::Span<const std::string_view> candidates);

// An ending for an error message that names the Suggestion, or else empty.
std::string DidYouMean(std::string_view word,
                       absl::Span<const std::string_view> candidates);

// As DidYouMean, but it lists the choices if none is near. It is for short
// lists of the program's own words.
std::string DidYouMeanOrChoices(std::string_view word,
                                absl::Span<const std::string_view> choices);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_SUGGEST_H_
