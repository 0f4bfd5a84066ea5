#include "sim/decks/json_members.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/types/span.h"
#include "sim/base/json/json_parser.h"

namespace lanesim::decks {

std::optional<json::JsonSyntaxError> ForEachMember(std::string_view json,
                                                   MemberVisitor visit) {
  constexpr int kDeepest = 64;
  int depth = 0;
  std::string key;
  bool follows_key = false;
  return json::ParseJson(json, [&](const json::JsonToken& token) {
    if (std::exchange(follows_key, false) &&
        !visit(key, json.substr(token.offset))) {
      return false;
    }
    if (depth == 1 && token.kind == json::JsonToken::Kind::kKey) {
      key = token.text;
      follows_key = true;
    }
    depth += token.DepthChange();
    return depth > 0 && depth <= kDeepest;
  });
}

bool ListsObjectsWith(std::string_view json,
                      absl::Span<const std::string_view> keys) {
  if (!json.starts_with('[')) return false;
  size_t element = 0;
  json::ParseJson(json, [&element](const json::JsonToken& token) {
    element = token.offset;
    return element == 0;
  });
  if (json[element] != '{') return false;
  bool found = false;
  ForEachMember(json.substr(element),
                [&](const std::string& key, std::string_view /*value*/) {
                  found = absl::c_linear_search(keys, key);
                  return !found;
                });
  return found;
}

}  // namespace lanesim::decks
