// Finds where a JSON object ends in a text that also holds other things, even
// if the object is broken. JsonExtents is not thread-safe.

#ifndef LANESIM_SIM_DECKS_JSON_EXTENT_H_
#define LANESIM_SIM_DECKS_JSON_EXTENT_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lanesim::decks {

// Returns the first key of the object with which `json` starts, or else "". It
// skips comments before the key, but reads only a few thousand bytes.
std::string FirstKey(std::string_view json);

bool HasGoodSyntax(std::string_view json);

class JsonExtents {
 public:
  // `text` must outlive this object.
  explicit JsonExtents(std::string_view text) : text_(text) {}

  // Returns the offset past the object at `start`. Returns nothing if its
  // brackets do not close, or if it spans lines and has bad syntax, since it
  // may then be a truncated line followed by other decks.
  std::optional<size_t> End(size_t start);

  // Returns the offset past the bracket that closes the object that `inside`
  // is directly in, or nothing if there is none.
  std::optional<size_t> EndOfEnclosing(size_t inside) const;

  // Guesses the end of an object for which End returned nothing. It includes
  // the lines that are indented under it and do not start a deck.
  size_t EndOfBroken(size_t start) const;

  // Returns whether broken objects have made End reread the text too often. The
  // caller must then stop, or it would take quadratic time.
  bool exhausted() const;

 private:
  std::string_view text_;
  uint64_t bytes_read_ = 0;
};

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_JSON_EXTENT_H_
