#include "sim/decks/json_extent.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "lanesim/v1/battle.pb.h"
#include "sim/base/json/json_parser.h"

namespace lanesim::decks {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
// At most this many brackets may be open at the end of a line. A deck nests
// four deep. Without this bound, each line that was cut off would be followed
// to the end of the text.
constexpr int kMaxDepth = 16;

// Returns the offset of the quote that closes the string at `at`, or else of
// the line's end.
size_t EndOfString(std::string_view text, size_t at) {
  bool escaped = false;
  for (++at; at < text.size() && text[at] != '\n'; ++at) {
    if (!escaped && text[at] == '"') break;
    escaped = !escaped && text[at] == '\\';
  }
  return at;
}

// Moves `at` to the bracket that closes all that are open, and returns whether
// there is one. `depth` is the number that are open before `at`.
bool FindClosingBracket(std::string_view text, int depth, size_t& at) {
  for (; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (rest[0] == '{' || rest[0] == '[') {
      ++depth;
    } else if (rest[0] == '}' || rest[0] == ']') {
      if (--depth == 0) return true;
    } else if (rest[0] == '\n') {
      if (depth > kMaxDepth) return false;
    } else if (rest[0] == '"') {
      at = EndOfString(text, at);
      if (!text.substr(at).starts_with('"')) return false;
    } else if (rest.starts_with("//")) {
      at += std::min(rest.find('\n'), rest.size()) - 1;
    } else if (rest.starts_with("/*")) {
      at += std::min(rest.find("*/", 2), rest.size()) + 1;
    }
  }
  return false;
}

bool OpensDeck(std::string_view line) {
  if (!line.starts_with('{')) return false;
  const std::string key = FirstKey(line);
  const auto& deck = *v1::Deck::descriptor();
  return deck.FindFieldByName(key) != nullptr ||
         deck.FindFieldByCamelcaseName(key) != nullptr;
}

}  // namespace

std::string FirstKey(std::string_view json) {
  constexpr size_t kMaxRead = 4096;
  std::string key;
  json::ParseJson(json.substr(0, kMaxRead),
                  [&key](const json::JsonToken& token) {
                    using enum json::JsonToken::Kind;
                    if (token.kind == kKey) key = token.text;
                    return token.kind == kStartObject;
                  });
  return key;
}

bool HasGoodSyntax(std::string_view json) {
  return !json::ParseJson(json, [](const json::JsonToken&) {
            return true;
          }).has_value();
}

std::optional<size_t> JsonExtents::End(size_t start) {
  size_t last = start;
  const bool closed = FindClosingBracket(text_, 0, last);
  bytes_read_ += last - start;
  if (!closed) return std::nullopt;
  const std::string_view json = text_.substr(start, last + 1 - start);
  if (json.find('\n') != kNowhere && !HasGoodSyntax(json)) return std::nullopt;
  return last + 1;
}

std::optional<size_t> JsonExtents::EndOfEnclosing(size_t inside) const {
  if (!FindClosingBracket(text_, 1, inside)) return std::nullopt;
  return inside + 1;
}

size_t JsonExtents::EndOfBroken(size_t start) const {
  // On the first line, kNowhere + 1 gives 0.
  const size_t line_start = text_.rfind('\n', start) + 1;
  const size_t indent = text_.find_first_not_of(" \t", line_start) - line_start;
  size_t end = std::min(text_.find('\n', start), text_.size());
  for (size_t at = end; at < text_.size();) {
    std::string_view line = text_.substr(at + 1);
    line = line.substr(0, line.find('\n'));
    at += 1 + line.size();
    const size_t depth = line.find_first_not_of(" \t");
    if (depth == kNowhere) continue;
    line.remove_prefix(depth);
    if (depth == indent && line.starts_with('}')) return at;
    if (depth <= indent || OpensDeck(line)) break;
    // A comment belongs to the object only if more of the object follows.
    if (line.starts_with('/')) continue;
    if (line.find_first_of("{}[]:") == kNowhere && line[0] != '"') break;
    end = at;
  }
  return end;
}

bool JsonExtents::exhausted() const {
  return bytes_read_ > text_.size() * 2 * kMaxDepth;
}

}  // namespace lanesim::decks
