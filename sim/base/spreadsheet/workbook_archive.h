// Opens an .xlsx workbook, which is a zip archive of XML files called parts.
// Not thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_WORKBOOK_ARCHIVE_H_
#define LANESIM_SIM_BASE_SPREADSHEET_WORKBOOK_ARCHIVE_H_

#include <cstdint>
#include <memory>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/spreadsheet/limits.h"

struct zip;

namespace lanesim::spreadsheet {

// A relationship links one part to another.
struct Relationship {
  std::string id;
  // This is the last word of the type's URI, such as "worksheet", which is the
  // same in the strict format and the usual one.
  std::string type;
  // The target's path in the archive, such as "xl/worksheets/sheet1.xml".
  std::string part;
};

// All errors are InvalidArgument, and their messages start with `place`.
class WorkbookArchive {
 public:
  // `bytes` must outlive the archive.
  static absl::StatusOr<WorkbookArchive> Open(std::string_view bytes,
                                              std::string place);

  // Unzips and parses `part`. Its real size counts towards kMaxUnzippedBytes at
  // each call, whatever size the archive claims.
  absl::StatusOr<pugi::xml_document> Read(const std::string& part);

  // Returns the relationships of `part`, or of the archive if `part` is empty.
  absl::StatusOr<std::vector<Relationship>> RelationshipsOf(
      const std::string& part);

  bool Has(const std::string& part) const;

  // Returns whether reading has passed kMaxUnzippedBytes, and so must stop.
  bool exceeded() const { return bytes_left_ < 0; }

  // Returns an error that calls the workbook damaged, and gives `cause`.
  absl::Status Damaged(const std::string& cause) const;

 private:
  struct ZipCloser {
    void operator()(zip* archive) const;
  };

  WorkbookArchive(zip* archive, std::string place)
      : archive_(archive), place_(std::move(place)) {}

  absl::StatusOr<std::string> Unzip(const std::string& part);

  std::unique_ptr<zip, ZipCloser> archive_;
  std::string place_;
  int64_t bytes_left_ = kMaxUnzippedBytes;
};

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_WORKBOOK_ARCHIVE_H_
