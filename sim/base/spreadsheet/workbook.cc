#include "sim/base/spreadsheet/workbook.h"

#include <algorithm>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/spreadsheet/escapes.h"
#include "sim/base/spreadsheet/fault.h"
#include "sim/base/spreadsheet/limits.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/base/spreadsheet/sheet_builder.h"
#include "sim/base/spreadsheet/styles.h"
#include "sim/base/spreadsheet/workbook_archive.h"
#include "sim/base/spreadsheet/worksheet.h"
#include "sim/base/spreadsheet/xml.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"

namespace lanesim::spreadsheet {
namespace {

struct Tab {
  std::string name;
  std::string part;
};

class WorkbookReader {
 public:
  WorkbookReader(WorkbookArchive archive, std::string place)
      : archive_(std::move(archive)), place_(std::move(place)) {}

  absl::StatusOr<std::vector<Sheet>> Read() {
    ASSIGN_OR_RETURN(const std::vector<Tab> tabs, ReadTabs());
    RETURN_IF_ERROR(ReadStylesAndStrings());

    std::vector<Sheet> sheets;
    std::vector<absl::Status> faults;
    for (const Tab& tab : tabs) {
      SheetBuilder builder(tab.name, absl::StrCat(place_, "[", tab.name, "]"),
                           budget_);
      const absl::Status status = ReadCells(tab.part, builder);
      if (!status.ok()) faults.push_back(status);
      if (budget_.exceeded() || archive_.exceeded()) break;
      sheets.push_back(std::move(builder).Finish());
    }
    if (!faults.empty()) return JoinFaults(faults);
    return sheets;
  }

 private:
  absl::Status NotXlsx() const {
    return text::FileError(place_, "is not an .xlsx workbook; save it as one");
  }

  // Finds and parses the workbook's main part, and keeps that part's links.
  absl::StatusOr<pugi::xml_document> OpenWorkbook() {
    if (!archive_.Has("_rels/.rels")) return NotXlsx();
    ASSIGN_OR_RETURN(const std::vector<Relationship> roots,
                     archive_.RelationshipsOf(""));
    const auto main =
        std::ranges::find(roots, "officeDocument", &Relationship::type);
    if (main == roots.end() || main->part.ends_with(".bin")) return NotXlsx();
    ASSIGN_OR_RETURN(links_, archive_.RelationshipsOf(main->part));
    return archive_.Read(main->part);
  }

  absl::StatusOr<std::vector<Tab>> ReadTabs() {
    ASSIGN_OR_RETURN(const pugi::xml_document workbook, OpenWorkbook());
    context_.calculated = IsCalculated(workbook.document_element());
    const std::vector<pugi::xml_node> listed =
        Children(Child(workbook.document_element(), "sheets"), "sheet");
    if (listed.empty()) return NotXlsx();
    if (listed.size() > kMaxSheets)
      return TooManyInWorkbook(place_, kMaxSheets, "worksheets");
    std::vector<Tab> tabs;
    for (const pugi::xml_node sheet : listed) {
      std::string name = DecodeEscapes(Attribute(sheet, "name"));
      const auto link =
          std::ranges::find(links_, Attribute(sheet, "id"), &Relationship::id);
      if (link == links_.end()) {
        return archive_.Damaged("the worksheet " + text::Quote(name) +
                                " is missing");
      }
      // A tab may also be a chart.
      if (link->type == "worksheet") tabs.push_back({name, link->part});
    }
    return tabs;
  }

  // Returns the part of this type, or an empty document if there is none.
  absl::StatusOr<pugi::xml_document> ReadOptional(std::string_view type) {
    const auto link = std::ranges::find(links_, type, &Relationship::type);
    if (link == links_.end()) return pugi::xml_document();
    return archive_.Read(link->part);
  }

  absl::Status ReadStylesAndStrings() {
    ASSIGN_OR_RETURN(pugi::xml_document part, ReadOptional("styles"));
    if (Children(Child(part.document_element(), "numFmts"), "numFmt").size() >
        kMaxNumberFormats) {
      return TooManyInWorkbook(place_, kMaxNumberFormats, "number formats");
    }
    context_.styles = CellStyles(part.document_element());
    ASSIGN_OR_RETURN(part, ReadOptional("sharedStrings"));
    context_.strings = ReadSharedStrings(part.document_element());
    return absl::OkStatus();
  }

  absl::Status ReadCells(const std::string& part, SheetBuilder& builder) {
    ASSIGN_OR_RETURN(const pugi::xml_document worksheet, archive_.Read(part));
    return ReadWorksheet(worksheet.document_element(), context_, builder);
  }

  WorkbookArchive archive_;
  std::string place_;
  std::vector<Relationship> links_;
  WorkbookContext context_;
  InputBudget budget_;
};

}  // namespace

absl::StatusOr<std::vector<Sheet>> ParseWorkbook(std::string_view bytes,
                                                 const std::string& place) {
  if (std::ssize(bytes) > kMaxFileBytes) return FileTooLong(place);
  ASSIGN_OR_RETURN(WorkbookArchive archive,
                   WorkbookArchive::Open(bytes, place));
  return WorkbookReader(std::move(archive), place).Read();
}

}  // namespace lanesim::spreadsheet
