// Prints results as tables: a row for each matchup at DETAIL_TOTALS, and above
// that level a table of battles for each matchup.

#ifndef LANESIM_SERVICE_CLI_PRINT_TABLE_PRINTER_H_
#define LANESIM_SERVICE_CLI_PRINT_TABLE_PRINTER_H_

#include <memory>

#include "lanesim/v1/batch.pb.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/batch_printer.h"

namespace lanesim::cli {

// `request` is the one whose results will come, and must outlive the printer.
std::unique_ptr<BatchPrinter> MakeTablePrinter(
    const v1::BatchSimulateRequest& request, WriteFunction writer);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_TABLE_PRINTER_H_
