// Prints a batch's results as rows. docs/rows.md describes the columns.

#ifndef LANESIM_SERVICE_CLI_ROWS_BATCH_ROWS_H_
#define LANESIM_SERVICE_CLI_ROWS_BATCH_ROWS_H_

#include <memory>

#include "lanesim/v1/batch.pb.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/batch_printer.h"
#include "service/cli/rows/row_format.h"

namespace lanesim::cli {

// Prints a row for each matchup, battle or unit, by the request's detail, which
// must not be DETAIL_REPLAY. `request` must outlive the printer.
std::unique_ptr<BatchPrinter> MakeRowPrinter(
    RowFormat format, const v1::BatchSimulateRequest& request,
    WriteFunction writer);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_ROWS_BATCH_ROWS_H_
