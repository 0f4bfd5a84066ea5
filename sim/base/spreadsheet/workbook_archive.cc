#include "sim/base/spreadsheet/workbook_archive.h"

#include <zip.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/spreadsheet/fault.h"
#include "sim/base/spreadsheet/limits.h"
#include "sim/base/spreadsheet/xml.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"

namespace lanesim::spreadsheet {
namespace {

// Turns a link's target, which is absolute or relative to the part `source`,
// into a path in the archive.
std::string ResolveTarget(const std::string& source, std::string_view target) {
  // No real name is as long, and a path's every step costs memory.
  constexpr int kMaxNameBytes = 1024;
  const std::filesystem::path folder =
      std::filesystem::path("/" + source).parent_path();
  return (folder / target.substr(0, kMaxNameBytes))
      .lexically_normal()
      .relative_path();
}

// Explains why `bytes` are not a zip archive, as far as their start tells.
std::string_view WhyNotZip(std::string_view bytes) {
  if (bytes.empty()) return "is empty";
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    return "has a password, or is an old .xls workbook; save it as .xlsx, "
           "without a password";
  }
  if (bytes.starts_with("PK")) return "is damaged or cut short; save it again";
  return "is not an .xlsx workbook; save it as one or, if it is CSV, end its "
         "name in .csv";
}

}  // namespace

void WorkbookArchive::ZipCloser::operator()(zip* archive) const {
  zip_discard(archive);
}

absl::StatusOr<WorkbookArchive> WorkbookArchive::Open(std::string_view bytes,
                                                      std::string place) {
  if (!bytes.starts_with("PK")) return text::FileError(place, WhyNotZip(bytes));
  zip_source_t* const source =
      zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  zip_t* const archive = zip_open_from_source(source, ZIP_RDONLY, nullptr);
  if (archive == nullptr) {
    zip_source_free(source);
    return text::FileError(place, WhyNotZip(bytes));
  }
  return WorkbookArchive(archive, std::move(place));
}

absl::StatusOr<pugi::xml_document> WorkbookArchive::Read(
    const std::string& part) {
  ASSIGN_OR_RETURN(const std::string xml, Unzip(part));
  // A tag of four bytes takes 64 in memory, so the tags are counted first.
  if (std::ranges::count(xml, '<') > kMaxTags) {
    return text::FileError(
        place_, absl::StrCat(text::Quote(part), " is past the limit of ",
                             kMaxTags, " XML tags"));
  }
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(xml.data(), xml.size(),
                           pugi::parse_default | pugi::parse_ws_pcdata_single |
                               pugi::parse_embed_pcdata);
  if (!result) return Damaged(text::Quote(part) + " is not well-formed XML");
  return document;
}

absl::StatusOr<std::vector<Relationship>> WorkbookArchive::RelationshipsOf(
    const std::string& part) {
  // This leaves room for a link to each sheet, and for themes, macros and the
  // like.
  constexpr int kMaxLinks = 10 * kMaxSheets;
  const std::string name = part.substr(part.rfind('/') + 1);
  ASSIGN_OR_RETURN(const pugi::xml_document document,
                   Read(ResolveTarget(part, "_rels/" + name + ".rels")));

  const std::vector<pugi::xml_node> links =
      Children(document.document_element(), "Relationship");
  if (links.size() > kMaxLinks)
    return TooManyInWorkbook(place_, kMaxLinks, "parts");
  std::vector<Relationship> relationships;
  for (const pugi::xml_node link : links) {
    const std::string_view type = Attribute(link, "Type");
    relationships.push_back({std::string(Attribute(link, "Id")),
                             std::string(type.substr(type.rfind('/') + 1)),
                             ResolveTarget(part, Attribute(link, "Target"))});
  }
  return relationships;
}

bool WorkbookArchive::Has(const std::string& part) const {
  return zip_name_locate(archive_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

absl::Status WorkbookArchive::Damaged(const std::string& cause) const {
  return text::FileError(place_, "is damaged: " + cause + "; save it again");
}

absl::StatusOr<std::string> WorkbookArchive::Unzip(const std::string& part) {
  if (!Has(part)) return Damaged(text::Quote(part) + " is missing");
  const std::string unreadable = text::Quote(part) + " cannot be unzipped";
  zip_file_t* const file =
      zip_fopen(archive_.get(), part.c_str(), ZIP_FL_NOCASE);
  if (file == nullptr) return Damaged(unreadable);
  const absl::Cleanup closer = [file] { zip_fclose(file); };

  std::string bytes;
  std::array<char, 1 << 16> block;
  while (const int64_t count = zip_fread(file, block.data(), block.size())) {
    if (count < 0) return Damaged(unreadable);
    bytes_left_ -= count;
    if (exceeded()) {
      return text::FileError(place_,
                             absl::StrCat("unzips to more than the limit of ",
                                          kMaxUnzippedBytes, " bytes"));
    }
    bytes.append(block.data(), count);
  }
  return bytes;
}

}  // namespace lanesim::spreadsheet
