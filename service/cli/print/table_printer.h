// Prints a batch's results as tables. At DETAIL_TOTALS each matchup is one row,
// and at higher levels each matchup has a table of its battles.

#ifndef LANESIM_SERVICE_CLI_PRINT_TABLE_PRINTER_H_
#define LANESIM_SERVICE_CLI_PRINT_TABLE_PRINTER_H_

#include <memory>

#include "lanesim/v1/batch.pb.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/batch_printer.h"

namespace lanesim::cli {

// `request` is the batch whose results will be printed. It must outlive the
// printer.
std::unique_ptr<BatchPrinter> MakeTablePrinter(
    const v1::BatchSimulateRequest& request, WriteFunction writer);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_TABLE_PRINTER_H_
