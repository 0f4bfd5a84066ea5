#include "sim/base/text/position.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "sim/base/text/quote.h"

namespace lanesim::text {

Position FindPosition(const PositionsByPath& positions, std::string_view path) {
  while (true) {
    const auto found = positions.find(std::string(path));
    if (found != positions.end()) return found->second;
    if (path.empty()) return {};
    const size_t last_step = path.find_last_of(".[");
    path = path.substr(0, last_step == std::string_view::npos ? 0 : last_step);
  }
}

std::string FormatPlace(std::string_view name, Position position) {
  return absl::StrCat(Escape(name), ":", position.line, ":", position.column);
}

Position PositionFinder::At(size_t offset) {
  offset = std::min(offset, text_.size());
  if (offset < offset_) *this = PositionFinder(text_);
  for (; offset_ < offset; ++offset_) {
    const char byte = text_[offset_];
    if (byte == '\n') {
      position_ = {.line = position_.line + 1};
    } else if (!U8_IS_TRAIL(byte)) {
      ++position_.column;
    }
  }
  return position_;
}

}  // namespace lanesim::text
