// Prints results as one v1::BatchSimulateResponse in proto3 JSON, with a
// matchup on each line. Names are in snake_case, and zeros and defaults are
// included.
//
// The text is written directly, because protobuf's printer needs the whole
// response in memory, and takes far longer to print a battle than the engine
// takes to play it. A test checks that both printers give the same JSON.

#ifndef LANESIM_SERVICE_CLI_PRINT_JSON_PRINTER_H_
#define LANESIM_SERVICE_CLI_PRINT_JSON_PRINTER_H_

#include <memory>

#include "service/cli/io/streams.h"
#include "service/cli/print/batch_printer.h"

namespace lanesim::cli {

std::unique_ptr<BatchPrinter> MakeJsonPrinter(WriteFunction writer);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_JSON_PRINTER_H_
