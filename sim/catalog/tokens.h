// Scans the tokens of a catalog's text without parsing it, to give better
// errors than the parser can. The text may be malformed. It is thread-safe.

#ifndef LANESIM_SIM_CATALOG_TOKENS_H_
#define LANESIM_SIM_CATALOG_TOKENS_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "google/protobuf/io/tokenizer.h"
#include "sim/base/text/position.h"

namespace lanesim::catalog {

using Tokenizer = google::protobuf::io::Tokenizer;

// Calls `visit` for each token until it returns false. `comments` is
// SH_COMMENT_STYLE for the text format and CPP_COMMENT_STYLE for JSON.
void ForEachToken(const std::string& text, Tokenizer::CommentStyle comments,
                  absl::FunctionRef<bool(const Tokenizer::Token&)> visit);

// Converts the tokenizer's line and column to those that an editor shows.
text::Position ToPosition(const std::string& text, int line, int column);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_TOKENS_H_
