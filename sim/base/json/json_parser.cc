#include "sim/base/json/json_parser.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "rapidjson/error/error.h"
#include "rapidjson/memorystream.h"
#include "rapidjson/reader.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/utf8.h"

namespace lanesim::json {
namespace {

constexpr unsigned kParseFlags =
    rapidjson::kParseIterativeFlag | rapidjson::kParseValidateEncodingFlag |
    rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseCommentsFlag |
    rapidjson::kParseTrailingCommasFlag | rapidjson::kParseStopWhenDoneFlag;

// Returns the offset of the next token, or of a comment that never ends.
size_t SkipToToken(std::string_view json, size_t offset, bool skip_marks) {
  while (offset < json.size()) {
    const char c = json[offset];
    if (c == ' ' || c == '\n' || c == '\r' || c == '\t' ||
        (skip_marks && (c == ',' || c == ':'))) {
      ++offset;
    } else if (json.substr(offset).starts_with("//")) {
      offset = json.find('\n', offset);
    } else if (json.substr(offset).starts_with("/*")) {
      const size_t end = json.find("*/", offset + 2);
      if (end == std::string_view::npos) return offset;
      offset = end + 2;
    } else {
      return offset;
    }
  }
  return json.size();
}

// Turns RapidJSON's calls into tokens.
class TokenHandler
    : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TokenHandler> {
 public:
  using Kind = JsonToken::Kind;
  using Size = rapidjson::SizeType;

  TokenHandler(std::string_view json, const rapidjson::MemoryStream& stream,
               absl::FunctionRef<bool(const JsonToken&)> visit)
      : json_(json), stream_(stream), visit_(visit) {}

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): by design.
  bool StartObject() { return Bracket(Kind::kStartObject); }
  bool EndObject(Size /*members*/) { return Bracket(Kind::kEndObject); }
  bool StartArray() { return Bracket(Kind::kStartArray); }
  bool EndArray(Size /*elements*/) { return Bracket(Kind::kEndArray); }
  bool Null() { return Word(Kind::kNull, "null"); }
  bool Bool(bool value) { return Word(Kind::kBool, value ? "true" : "false"); }
  bool RawNumber(const char* text, Size size, bool /*copy*/) {
    return Word(Kind::kNumber, {text, size});
  }
  bool String(const char* text, Size size, bool /*copy*/) {
    return Word(Kind::kString, {text, size});
  }
  bool Key(const char* text, Size size, bool /*copy*/) {
    return Word(Kind::kKey, {text, size});
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

  // Returns the offset of the token that follows the last good one.
  size_t NextOffset() const {
    return SkipToToken(json_, last_end_, /*skip_marks=*/true);
  }

 private:
  // RapidJSON reports a bracket before it consumes it, but any other token
  // afterwards.
  bool Bracket(Kind kind) {
    last_end_ = stream_.Tell() + 1;
    return visit_({.kind = kind, .offset = stream_.Tell()});
  }
  bool Word(Kind kind, std::string_view text) {
    const size_t offset = NextOffset();
    last_end_ = stream_.Tell();
    return visit_({.kind = kind, .text = text, .offset = offset});
  }

  std::string_view json_;
  const rapidjson::MemoryStream& stream_;
  absl::FunctionRef<bool(const JsonToken&)> visit_;
  size_t last_end_ = 0;
};

// Returns the word that `rest` starts with, or else its first character.
std::string_view FirstWord(std::string_view rest) {
  size_t size = 0;
  while (size < rest.size() &&
         (absl::ascii_isalnum(rest[size]) || rest[size] == '_')) {
    ++size;
  }
  return rest.substr(0, size > 0 ? size : text::FirstCharacter(rest).bytes);
}

// Says what is wrong with the start of `rest`, where `wanted` should be.
std::string Unexpected(std::string_view rest, const std::string& wanted) {
  if (rest.empty()) return "the text ends too soon; expected " + wanted;
  if (rest.starts_with("/*")) return "this comment is never closed with */";
  const std::string_view word = FirstWord(rest);
  std::string cause = "expected " + wanted + ", not " + text::Quote(word);
  if (word == "“" || word == "”" || word == "‘" || word == "’")
    return cause + "; JSON needs straight double quotes, not curly ones";
  if (word == "'") return cause + "; JSON needs double quotes, not single ones";
  if (word == "`") return cause + "; remove the Markdown fence";
  if (word == "NaN" || word == "Infinity")
    return cause + "; a JSON number must be finite";
  if (word == "#") return cause + "; a comment starts with //";
  if (word == "\u00a0" || word == "\u3000")
    return cause + "; replace this special space with a plain one";
  if (word == "True" || word == "False" || word == "None" || word == "TRUE" ||
      word == "FALSE" || word == "NULL") {
    return cause + "; JSON spells these true, false and null";
  }
  if (absl::ascii_isalpha(word.front()))
    return cause + "; names and text go in double quotes";
  return cause;
}

// `token` is where the token at fault begins, and `offset` where RapidJSON
// stopped, which may be inside it.
JsonSyntaxError Explain(std::string_view json, rapidjson::ParseErrorCode code,
                        size_t token, size_t offset) {
  const auto unexpected = [json](size_t at, const std::string& wanted) {
    return JsonSyntaxError{at, Unexpected(json.substr(at), wanted)};
  };
  switch (code) {
    case rapidjson::kParseErrorObjectMissName:
      return unexpected(offset, "a field name or }");
    case rapidjson::kParseErrorObjectMissColon:
      return unexpected(offset, "a colon");
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
      return unexpected(offset, "a comma or }");
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
      return unexpected(offset, "a comma or ]");
    // RapidJSON's releases report a control character as either of these two.
    case rapidjson::kParseErrorStringInvalidEncoding:
      if (!absl::ascii_iscntrl(json[offset]))
        return {offset, "this is not valid UTF-8"};
      [[fallthrough]];
    case rapidjson::kParseErrorStringEscapeInvalid:
      if (json[offset] == '\\')
        return {offset, "unknown escape; a backslash itself is written \\\\"};
      if (json[offset] != '\n' && json[offset] != '\r') {
        return {offset, "inside text, write this character as " +
                            text::Quote(json.substr(offset, 1))};
      }
      [[fallthrough]];
    case rapidjson::kParseErrorStringMissQuotationMark:
      return {token, "this text is not closed with a straight double quote"};
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
      return {offset, "\\u needs four hexadecimal digits"};
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
      return {offset, "this \\u escape is half of a surrogate pair"};
    case rapidjson::kParseErrorNumberTooBig:
      return {token, "this number is too large"};
    case rapidjson::kParseErrorNumberMissFraction:
    case rapidjson::kParseErrorNumberMissExponent:
      return unexpected(offset, "a digit");
    case rapidjson::kParseErrorUnspecificSyntaxError:
      return unexpected(token, "// or /* to start a comment");
    default:
      return unexpected(token < offset ? token : offset, "a value");
  }
}

}  // namespace

std::optional<JsonSyntaxError> ParseJson(
    std::string_view json, absl::FunctionRef<bool(const JsonToken&)> visit) {
  rapidjson::MemoryStream stream(json.data(), json.size());
  TokenHandler handler(json, stream, visit);
  rapidjson::Reader reader;
  const size_t start = SkipToToken(json, 0, /*skip_marks=*/false);
  if (start == json.size())
    return JsonSyntaxError{0, "is empty; expected JSON"};
  while (stream.Tell() < start) stream.Take();
  const rapidjson::ParseResult result =
      reader.Parse<kParseFlags>(stream, handler);
  if (result.Code() == rapidjson::kParseErrorTermination) return std::nullopt;
  if (result.IsError())
    return Explain(json, result.Code(), handler.NextOffset(), result.Offset());
  const size_t next = SkipToToken(json, stream.Tell(), /*skip_marks=*/false);
  if (next == json.size()) return std::nullopt;
  return JsonSyntaxError{next, Unexpected(json.substr(next), "nothing more")};
}

}  // namespace lanesim::json
