#include "service/cli/print/markdown.h"

#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "sim/base/text/quote.h"

namespace lanesim::cli {
namespace {

// Returns whether `c` could be markup between the texts `before` and `after`.
bool NeedsBackslash(std::string_view before, char c, std::string_view after) {
  const bool ends_word = after.empty() || after.front() == ' ';
  // At the start of a line, "1." and "1)" open a list.
  const bool ends_number =
      ends_word && !before.empty() &&
      before.find_first_not_of("0123456789") == std::string_view::npos;
  switch (c) {
    case '_':
      return before.empty() || !absl::ascii_isalnum(before.back()) ||
             after.empty() || !absl::ascii_isalnum(after.front());
    case '+':
    case '-':
      return before.empty() && (ends_word || after.front() == '-');
    case ')':
      return ends_number;
    // GitHub makes links of "www.example.com" and "https://example.com".
    case '.':
      return ends_number ||
             absl::EndsWithIgnoreCase({before.data(), before.size()}, "www");
    case ':':
      return after.starts_with("//");
    default:
      return std::string_view("\\`*[]<>&|~#$@").find(c) !=
             std::string_view::npos;
  }
}

}  // namespace

std::string MarkdownText(std::string_view words) {
  const std::string escaped =
      text::Escape(words, std::numeric_limits<int>::max());
  std::string_view line = escaped;
  std::string markdown;
  // Spaces that open a line would indent it as code.
  for (; line.starts_with(' '); line.remove_prefix(1)) markdown += "&#32;";
  for (size_t i = 0; i < line.size(); ++i) {
    if (NeedsBackslash(line.substr(0, i), line[i], line.substr(i + 1)))
      markdown += '\\';
    markdown += line[i];
  }
  return markdown;
}

}  // namespace lanesim::cli
