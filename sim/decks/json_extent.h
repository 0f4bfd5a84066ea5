// Finds where a JSON object ends in a text that holds other things too, even if
// the object is broken. Not thread-safe.

#ifndef LANESIM_SIM_DECKS_JSON_EXTENT_H_
#define LANESIM_SIM_DECKS_JSON_EXTENT_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lanesim::decks {

// The first key of the object that `json` opens with, or "" if it has none.
// Comments that lead to the key are passed over, up to a few thousand bytes.
std::string FirstKey(std::string_view json);

class JsonExtents {
 public:
  // `text` must outlive it.
  explicit JsonExtents(std::string_view text) : text_(text) {}

  // The offset past the object that opens at `start`. Empty if its brackets do
  // not close, or if it has several lines and bad syntax: it may then be a line
  // that was cut off, and what follows may be no part of it.
  std::optional<size_t> End(size_t start);

  // The end of the last line of an object that has no End. It takes the lines
  // that are indented under it and that are no decks of their own.
  size_t EndOfBroken(size_t start) const;

  // Whether broken objects have made End read the text too many times over. The
  // caller must then stop, or its time would be quadratic.
  bool exhausted() const;

 private:
  std::string_view text_;
  uint64_t bytes_read_ = 0;
};

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_JSON_EXTENT_H_
