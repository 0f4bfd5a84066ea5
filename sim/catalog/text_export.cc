#include "sim/catalog/text_export.h"

#include <string>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "google/protobuf/text_format.h"
#include "sim/base/text/position.h"

namespace lanesim::catalog {
namespace {

// Exported files hold these two comments, so they must not change.
constexpr char kOpeningComment[] =
    "This export is whole only if it has the comment \"end of export\".";
constexpr char kClosingComment[] = "end of export";

// Allows for an editor having changed the spaces, or joined two lines.
bool HasComment(const std::string& text, absl::string_view comment) {
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    line = absl::StripTrailingAsciiWhitespace(line);
    if (absl::ConsumeSuffix(&line, comment) &&
        absl::EndsWith(absl::StripTrailingAsciiWhitespace(line), "#")) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::string ExportText(const v1::Catalog& catalog) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetUseUtf8StringEscaping(true);
  printer.SetUseShortRepeatedPrimitives(true);
  std::string fields;
  printer.PrintToString(catalog, &fields);
  return absl::StrCat(
      "# proto-file: proto/lanesim/v1/catalog.proto\n"
      "# proto-message: lanesim.v1.Catalog\n# ",
      kOpeningComment, "\n\n", fields, "# ", kClosingComment, "\n");
}

absl::Status CheckExportIsComplete(const std::string& text,
                                   const std::string& name) {
  if (!HasComment(text, kOpeningComment) || HasComment(text, kClosingComment))
    return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      text::FormatPlace(name, text::PositionFinder(text).At(text.size())),
      ": is cut short: an export ends with the line \"# ", kClosingComment,
      "\"; copy or export it again or, if nothing is missing, add that line"));
}

}  // namespace lanesim::catalog
