// Finds what someone meant to type. All functions are thread-safe.
//
//   DidYouMean("scarcrow", ids)  ->  ; did you mean "scarecrow"?

#ifndef LANESIM_SIM_TEXT_SUGGEST_H_
#define LANESIM_SIM_TEXT_SUGGEST_H_

#include <string>
#include <string_view>

#include "absl/types/span.h"

namespace lanesim::text {

// The candidate that the fewest edits turn `word` into, and the first of those
// that tie. Letter case and the choice of `_`, `-` or space are free, and so is
// most of a missing prefix, as in "fifo" for "TIE_BREAK_FIFO". Only the start
// of a huge word is looked at. `candidates` must not be empty.
std::string_view Nearest(std::string_view word,
                         absl::Span<const std::string_view> candidates);

// An ending for an error message that names the nearest candidate. Empty only
// when there are no candidates.
std::string DidYouMean(std::string_view word,
                       absl::Span<const std::string_view> candidates);

// The same, but empty unless `word` looks like a slip of the nearest: for words
// that are often right elsewhere, such as another command's flags.
std::string DidYouMeanIfClose(std::string_view word,
                              absl::Span<const std::string_view> candidates);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_TEXT_SUGGEST_H_
