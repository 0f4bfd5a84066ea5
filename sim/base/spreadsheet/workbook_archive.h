// The zip of XML parts that a workbook is. Not thread-safe.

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

// One part's link to another.
struct Relationship {
  std::string id;
  // The last word of its URI, such as "worksheet", which is the same in the
  // strict format and the usual one.
  std::string type;
  // From the root of the zip: "xl/worksheets/sheet1.xml".
  std::string part;
};

// Errors are InvalidArgument, and open with the place.
class WorkbookArchive {
 public:
  // `bytes` must outlive the package.
  static absl::StatusOr<WorkbookArchive> Open(std::string_view bytes,
                                              std::string place);

  // Each call counts towards kMaxUnzippedBytes, whatever size the zip claims.
  absl::StatusOr<pugi::xml_document> Read(const std::string& part);

  // Those of `part`, or of the package itself if that is empty.
  absl::StatusOr<std::vector<Relationship>> RelationshipsOf(
      const std::string& part);

  bool Has(const std::string& part) const;

  // Whether kMaxUnzippedBytes has been passed, so that no more can be read.
  bool exceeded() const { return bytes_left_ < 0; }

  absl::Status Damaged(const std::string& cause) const;

 private:
  struct Discard {
    void operator()(zip* archive) const;
  };

  WorkbookArchive(zip* archive, std::string place)
      : archive_(archive), place_(std::move(place)) {}

  absl::StatusOr<std::string> Unzip(const std::string& part);

  std::unique_ptr<zip, Discard> archive_;
  std::string place_;
  int64_t bytes_left_ = kMaxUnzippedBytes;
};

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_WORKBOOK_ARCHIVE_H_
