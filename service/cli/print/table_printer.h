// Prints results as tables: a row for each matchup at DETAIL_TOTALS, and above
// that level a table of battles for each matchup.

#ifndef LANESIM_SERVICE_CLI_PRINT_TABLE_PRINTER_H_
#define LANESIM_SERVICE_CLI_PRINT_TABLE_PRINTER_H_

#include <memory>

#include "lanesim/v1/batch.pb.h"
#include "service/cli/io/output.h"
#include "service/cli/print/printer.h"

namespace lanesim::cli {

// `request` is the one whose results will come, and must outlive the printer.
std::unique_ptr<Printer> MakeTablePrinter(
    const v1::BatchSimulateRequest& request, Writer writer);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_TABLE_PRINTER_H_
