#include "sim/sheets/workbook.h"

#include <algorithm>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/sheets/builder.h"
#include "sim/sheets/escapes.h"
#include "sim/sheets/fault.h"
#include "sim/sheets/limits.h"
#include "sim/sheets/package.h"
#include "sim/sheets/sheet.h"
#include "sim/sheets/styles.h"
#include "sim/sheets/worksheet.h"
#include "sim/sheets/xml.h"
#include "sim/text/quote.h"

namespace lanesim::sheets {
namespace {

struct Tab {
  std::string name;
  std::string part;
};

class WorkbookReader {
 public:
  WorkbookReader(Package package, std::string place)
      : package_(std::move(package)), place_(std::move(place)) {}

  absl::StatusOr<std::vector<Sheet>> Read() {
    const absl::StatusOr<std::vector<Tab>> tabs = ReadTabs();
    if (!tabs.ok()) return tabs.status();
    if (absl::Status status = ReadLookups(); !status.ok()) return status;

    std::vector<Sheet> sheets;
    std::vector<absl::Status> faults;
    for (const Tab& tab : *tabs) {
      SheetBuilder builder(tab.name, absl::StrCat(place_, "[", tab.name, "]"),
                           allowance_);
      const absl::Status status = ReadCells(tab.part, builder);
      if (!status.ok()) faults.push_back(status);
      if (allowance_.exceeded() || package_.exceeded()) break;
      sheets.push_back(std::move(builder).Finish());
    }
    if (!faults.empty()) return JoinFaults(faults);
    return sheets;
  }

 private:
  absl::Status NotXlsx() const {
    return FileFault(place_, "is not an .xlsx workbook; save it as one");
  }

  // Follows the package's link to the workbook, and takes that part's links.
  absl::StatusOr<pugi::xml_document> OpenWorkbook() {
    if (!package_.Has("_rels/.rels")) return NotXlsx();
    absl::StatusOr<std::vector<Relationship>> links =
        package_.RelationshipsOf("");
    if (!links.ok()) return links.status();
    const auto main =
        std::ranges::find(*links, "officeDocument", &Relationship::type);
    if (main == links->end() || main->part.ends_with(".bin")) return NotXlsx();

    const std::string part = main->part;
    links = package_.RelationshipsOf(part);
    if (!links.ok()) return links.status();
    links_ = *std::move(links);
    return package_.Read(part);
  }

  absl::StatusOr<std::vector<Tab>> ReadTabs() {
    const absl::StatusOr<pugi::xml_document> workbook = OpenWorkbook();
    if (!workbook.ok()) return workbook.status();
    lookups_.calculated = IsCalculated(workbook->document_element());
    const std::vector<pugi::xml_node> listed =
        Children(Child(workbook->document_element(), "sheets"), "sheet");
    if (listed.empty()) return NotXlsx();
    if (listed.size() > kMaxSheets) {
      return FileFault(place_, absl::StrCat("has more than the limit of ",
                                            kMaxSheets, " worksheets"));
    }
    std::vector<Tab> tabs;
    for (const pugi::xml_node sheet : listed) {
      std::string name = DecodeEscapes(Attribute(sheet, "name"));
      const auto link =
          std::ranges::find(links_, Attribute(sheet, "id"), &Relationship::id);
      if (link == links_.end()) {
        return package_.Damaged("the worksheet " + text::Quote(name) +
                                " is missing");
      }
      // A tab may also be a chart.
      if (link->type == "worksheet") tabs.push_back({name, link->part});
    }
    return tabs;
  }

  // An empty document if the workbook has no such part.
  absl::StatusOr<pugi::xml_document> ReadOptional(std::string_view type) {
    const auto link = std::ranges::find(links_, type, &Relationship::type);
    if (link == links_.end()) return pugi::xml_document();
    return package_.Read(link->part);
  }

  absl::Status ReadLookups() {
    absl::StatusOr<pugi::xml_document> part = ReadOptional("styles");
    if (!part.ok()) return part.status();
    if (Children(Child(part->document_element(), "numFmts"), "numFmt").size() >
        kMaxNumberFormats) {
      return FileFault(
          place_, absl::StrCat("has more than the limit of ", kMaxNumberFormats,
                               " number formats"));
    }
    lookups_.styles = Styles(part->document_element());
    part = ReadOptional("sharedStrings");
    if (!part.ok()) return part.status();
    lookups_.strings = ReadSharedStrings(part->document_element());
    return absl::OkStatus();
  }

  absl::Status ReadCells(const std::string& part, SheetBuilder& builder) {
    const absl::StatusOr<pugi::xml_document> worksheet = package_.Read(part);
    if (!worksheet.ok()) return worksheet.status();
    return ReadWorksheet(worksheet->document_element(), lookups_, builder);
  }

  Package package_;
  std::string place_;
  std::vector<Relationship> links_;
  Lookups lookups_;
  Allowance allowance_;
};

}  // namespace

absl::StatusOr<std::vector<Sheet>> ParseWorkbook(std::string_view bytes,
                                                 const std::string& place) {
  if (std::ssize(bytes) > kMaxFileBytes) return FileTooLong(place);
  absl::StatusOr<Package> package = Package::Open(bytes, place);
  if (!package.ok()) return package.status();
  return WorkbookReader(*std::move(package), place).Read();
}

}  // namespace lanesim::sheets
