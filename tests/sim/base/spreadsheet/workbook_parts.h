// Makes workbooks from XML, as no spreadsheet program would write them.

#ifndef LANESIM_TESTS_SIM_BASE_SPREADSHEET_WORKBOOK_PARTS_H_
#define LANESIM_TESTS_SIM_BASE_SPREADSHEET_WORKBOOK_PARTS_H_

#include <map>
#include <string>
#include <string_view>

namespace lanesim::spreadsheet {

// Maps each part's name in the zip to its contents.
using Parts = std::map<std::string, std::string>;

// Returns a workbook whose one worksheet, "units" in "xl/sheet.xml", has these
// rows. The other two arguments go inside the root elements of the shared
// strings and the styles.
Parts WorkbookParts(std::string_view rows, std::string_view strings = "",
                    std::string_view styles = "");

// Leaves out a part whose name a zip cannot hold.
std::string Zip(const Parts& parts);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_TESTS_SIM_BASE_SPREADSHEET_WORKBOOK_PARTS_H_
