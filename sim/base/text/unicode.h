// Normalizes, compares and measures Unicode text, through ICU.
//
//   FoldCase("Tank") == FoldCase("ＴＡＮＫ")
//   FoldName("Der Freischütz") == FoldName("der_freischutz")
//
// Unicode can spell the same text in several ways. macOS, for example, stores
// each Hangul syllable as its separate letters. All functions take UTF-8,
// accept malformed bytes, and are thread-safe.

#ifndef LANESIM_SIM_BASE_TEXT_UNICODE_H_
#define LANESIM_SIM_BASE_TEXT_UNICODE_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "sim/base/text/utf8.h"

namespace lanesim::text {

// Returns the composed form, which keyboards produce: a Hangul syllable is one
// character. Malformed bytes are kept, here and in the next two functions.
std::string ToNfc(std::string_view text);

// Returns the decomposed form, in which macOS names files.
std::string ToNfd(std::string_view text);

// Returns `text` composed, in lower case, and without full-width forms or
// invisible characters. The result is for comparing, not for display.
std::string FoldCase(std::string_view text);

// Returns the letters of `text` in the form in which misspellings are measured.
// It folds case, drops accents, straightens apostrophes, and turns each space
// or hyphen into `_`. Hangul is decomposed, so one wrong key changes one
// letter. A malformed byte becomes U+FFFD.
std::u32string FoldLetters(std::string_view text);

// Returns the key by which a name is looked up: its FoldLetters, without the
// separators between words. Two spellings of one name have the same key.
std::string FoldName(std::string_view name);

// Returns whether `character` is white space. That includes the no-break, wide
// and zero-width spaces that come with pasted text.
bool IsSpace(Utf8Character character);

// Returns the size in bytes of the space with which `text` starts, or else 0.
size_t LeadingSpace(std::string_view text);

// Returns how many columns of a terminal `text` fills. A Hangul syllable takes
// two, and a combining accent takes none.
int DisplayWidth(std::string_view text);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_UNICODE_H_
