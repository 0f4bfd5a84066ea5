#include "sim/catalog/parse.h"

#include <cstdint>
#include <iterator>
#include <memory>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sim/base/json/json_reader.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/position.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/check.h"
#include "sim/catalog/path.h"
#include "sim/catalog/text_export.h"
#include "sim/catalog/tokens.h"

namespace lanesim::catalog {
namespace {

// Returns a token of TYPE_START if the text has none.
Tokenizer::Token FirstToken(const std::string& text,
                            Tokenizer::CommentStyle comments) {
  Tokenizer::Token first{};
  ForEachToken(text, comments, [&](const Tokenizer::Token& token) {
    first = token;
    return false;
  });
  return first;
}

absl::Status FaultAt(const Tokenizer::Token& token, const std::string& text,
                     const std::string& name, const std::string& cause) {
  return absl::InvalidArgumentError(absl::StrCat(
      text::FormatPlace(name, ToPosition(text, token.line, token.column)), ": ",
      cause));
}

// Returns true for JSON and false for the text format. Other text is an error,
// such as a catalog that was pasted with its Markdown fence.
absl::StatusOr<bool> IsJson(const std::string& text, const std::string& name) {
  const Tokenizer::Token opening =
      FirstToken(text, Tokenizer::CPP_COMMENT_STYLE);
  if (opening.text == "{" || opening.text == "[") return true;
  const Tokenizer::Token first = FirstToken(text, Tokenizer::SH_COMMENT_STYLE);
  if (first.type == Tokenizer::TYPE_IDENTIFIER) return false;
  if (first.type == Tokenizer::TYPE_START) {
    return absl::InvalidArgumentError(text::Escape(name) +
                                      ": holds no catalog");
  }
  // This is JSON after a `#` comment. The JSON reader will report the comment.
  if (first.text == "{") return true;
  const auto lines = absl::StrSplit(text, '\n');
  const std::string line(
      absl::StripAsciiWhitespace(*std::next(lines.begin(), first.line)));
  return FaultAt(first, text, name,
                 "a catalog opens with \"{\" (JSON) or a field's name (text "
                 "format), not " +
                     text::Quote(line));
}

absl::Status CheckTokenCount(const std::string& text, const std::string& name,
                             Tokenizer::CommentStyle comments) {
  absl::Status status;
  int count = 0;
  ForEachToken(text, comments, [&](const Tokenizer::Token& token) {
    if (++count <= kMaxTokens) return true;
    status = FaultAt(token, text, name,
                     absl::StrCat("a catalog may hold at most ", kMaxTokens,
                                  " words, numbers, strings and signs"));
    return false;
  });
  return status;
}

// Spells `path` as the JSON reader does: "units[3].hp".
std::string JsonPath(const Path& path) {
  std::string out;
  for (const auto& [field, index] : path) {
    absl::StrAppend(&out, out.empty() ? "" : ".", field->name());
    if (index != Step::kWhole) absl::StrAppend(&out, "[", index, "]");
  }
  return out;
}

absl::StatusOr<Draft> ReadJsonFormat(const std::string& json,
                                     const std::string& name) {
  Draft draft;
  RETURN_IF_ERROR(json::ReadJson(json, name, draft.catalog));
  // Positions are slow to collect, and only overlays and faults need them.
  const auto positions = [json,
                          found = std::make_shared<text::PositionsByPath>()]()
      -> const text::PositionsByPath& {
    if (found->empty()) {
      v1::Catalog again;
      json::ReadJson(json, "", again, found.get()).IgnoreError();
    }
    return *found;
  };
  draft.place_of = [name, positions](const Path& path) {
    return text::FormatPlace(name,
                             text::FindPosition(positions(), JsonPath(path)));
  };
  draft.gives = [positions](const Path& path) {
    return positions().contains(JsonPath(path));
  };
  return draft;
}

// Returns an error if the text declares a newer format. Such a text may have an
// unknown field that stops the parser before it reaches format_version, and the
// version explains more to the user than the field would.
absl::Status CheckFormatVersion(const std::string& text,
                                const std::string& name,
                                Tokenizer::CommentStyle comments) {
  absl::Status status;
  bool is_value = false;
  ForEachToken(text, comments, [&](const Tokenizer::Token& token) {
    const absl::string_view word =
        absl::StripSuffix(absl::StripPrefix(token.text, "\""), "\"");
    if (word == ":") return true;
    uint32_t version = 0;
    if (is_value && absl::SimpleAtoi(word, &version) &&
        version > kFormatVersion) {
      status = FaultAt(token, text, name,
                       "format_version: " + NewerFormatMessage(version));
    }
    is_value = word == "format_version" || word == "formatVersion";
    return status.ok();
  });
  return status;
}

}  // namespace

absl::StatusOr<Draft> ParseDraft(const std::string& text,
                                 const std::string& name) {
  const absl::StatusOr<bool> is_json = IsJson(text, name);
  absl::Status cut = CheckExportIsComplete(text, name);
  if (!is_json.ok()) return cut.ok() ? is_json.status() : cut;
  const Tokenizer::CommentStyle comments =
      *is_json ? Tokenizer::CPP_COMMENT_STYLE : Tokenizer::SH_COMMENT_STYLE;
  RETURN_IF_ERROR(CheckTokenCount(text, name, comments));

  absl::StatusOr<Draft> draft =
      *is_json ? ReadJsonFormat(text, name) : ReadTextFormat(text, name);
  // An overlay may lack the closing comment, since it may have begun as a copy
  // of the top of an export. An export itself never has a base.
  if (draft.ok() && (cut.ok() || !draft->catalog.base().empty())) return draft;
  RETURN_IF_ERROR(cut);
  const absl::Status newer = CheckFormatVersion(text, name, comments);
  return newer.ok() ? draft.status() : newer;
}

}  // namespace lanesim::catalog
