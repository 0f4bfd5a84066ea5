#include "sim/catalog/tokens.h"

#include <cstddef>
#include <string_view>

#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "sim/base/compat/protobuf.h"

namespace lanesim::catalog {
namespace {

class IgnoreErrors final : public compat::TextErrorReceiver {
  void OnError(int /*line*/, int /*column*/,
               std::string_view /*message*/) override {}
};

}  // namespace

void ForEachToken(const std::string& text, Tokenizer::CommentStyle comments,
                  absl::FunctionRef<bool(const Tokenizer::Token&)> visit) {
  google::protobuf::io::ArrayInputStream input(text.data(),
                                               static_cast<int>(text.size()));
  IgnoreErrors errors;
  Tokenizer tokenizer(&input, &errors);
  tokenizer.set_comment_style(comments);
  while (tokenizer.Next() && visit(tokenizer.current())) {
  }
}

text::Position ToPosition(const std::string& text, int line, int column) {
  // The tokenizer counts from 0, in bytes, with a tab stop every 8.
  constexpr int kTabWidth = 8;
  size_t offset = 0;
  for (int at = 0; at < line && offset < text.size(); ++offset) {
    if (text[offset] == '\n') ++at;
  }
  for (int at = 0; at < column && offset < text.size(); ++offset)
    at += text[offset] == '\t' ? kTabWidth - at % kTabWidth : 1;
  return text::PositionFinder(text).At(offset);
}

}  // namespace lanesim::catalog
