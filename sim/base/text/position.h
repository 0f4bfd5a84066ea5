// Finds lines and columns in a text, as an editor counts them.

#ifndef LANESIM_SIM_BASE_TEXT_POSITION_H_
#define LANESIM_SIM_BASE_TEXT_POSITION_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"

namespace lanesim::text {

// Lines and columns count from 1. A column is a character, not a byte.
struct Position {
  int line = 1;
  int column = 1;

  friend bool operator==(const Position&, const Position&) = default;
};

// Maps the path of each field and list element, such as "units[3].hp", to the
// position at which it begins.
using PositionsByPath = absl::flat_hash_map<std::string, Position>;

// Returns the position of `path`, or else of the nearest field that encloses
// it, or else line 1, column 1.
Position FindPosition(const PositionsByPath& positions, std::string_view path);

// Returns "NAME:LINE:COLUMN", with `name` escaped.
std::string FormatPlace(std::string_view name, Position position);

// Turns byte offsets into positions, in one pass over the text when they come
// in rising order. The text must outlive it. Not thread-safe.
class PositionFinder {
 public:
  explicit PositionFinder(std::string_view text) : text_(text) {}

  Position At(size_t offset);

 private:
  std::string_view text_;
  size_t offset_ = 0;
  Position position_;
};

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_POSITION_H_
