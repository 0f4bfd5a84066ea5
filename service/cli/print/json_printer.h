// Prints results as one v1::BatchSimulateResponse in proto3 JSON, a matchup to
// a line, with snake_case names and with zeros and defaults included.
//
// The text is written directly. Protobuf's printer needs the whole response in
// memory, and takes far longer over a battle than the engine does.

#ifndef LANESIM_SERVICE_CLI_PRINT_JSON_PRINTER_H_
#define LANESIM_SERVICE_CLI_PRINT_JSON_PRINTER_H_

#include <memory>

#include "service/cli/io/streams.h"
#include "service/cli/print/batch_printer.h"

namespace lanesim::cli {

std::unique_ptr<BatchPrinter> MakeJsonPrinter(WriteFunction writer);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_JSON_PRINTER_H_
