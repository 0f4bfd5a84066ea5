// Makes workbooks from XML, as no spreadsheet program would write them.

#ifndef LANESIM_TESTS_SIM_BASE_SPREADSHEET_WORKBOOK_PARTS_H_
#define LANESIM_TESTS_SIM_BASE_SPREADSHEET_WORKBOOK_PARTS_H_

#include <map>
#include <string>
#include <string_view>

namespace lanesim::spreadsheet {

// The contents of each part, by its name in the zip.
using Parts = std::map<std::string, std::string>;

// A workbook whose one worksheet, "units" in "xl/sheet.xml", has these rows.
// The other two are what goes inside the roots of the shared strings and the
// styles.
Parts WorkbookParts(std::string_view rows, std::string_view strings = "",
                    std::string_view styles = "");

// Leaves out a part whose name a zip cannot hold.
std::string Zip(const Parts& parts);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_TESTS_SIM_BASE_SPREADSHEET_WORKBOOK_PARTS_H_
