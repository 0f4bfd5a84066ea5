// Unicode has several ways to write the same text: macOS, for one, takes each
// Hangul syllable apart into its letters. All functions are thread-safe, and
// leave text that is not UTF-8 as it is.
//
//   FoldCase("Tank") == FoldCase("ＴＡＮＫ")

#ifndef LANESIM_SIM_BASE_TEXT_UNICODE_H_
#define LANESIM_SIM_BASE_TEXT_UNICODE_H_

#include <string>
#include <string_view>

namespace lanesim::text {

// The form that keyboards produce, in which a syllable is one character (NFC).
std::string ToNfc(std::string_view text);

// The form in which macOS names files (NFD).
std::string ToNfd(std::string_view text);

// Composed, in lower case, and without full-width forms or invisible
// characters. It is for comparing words, not for showing them.
std::string FoldCase(std::string_view text);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_UNICODE_H_
