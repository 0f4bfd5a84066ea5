// Writes the patch notes of `lanesim balance`. It is thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_BALANCE_NOTES_H_
#define LANESIM_SERVICE_CLI_PRINT_BALANCE_NOTES_H_

#include <string>

#include "lanesim/v1/balance.pb.h"
#include "sim/catalog/catalog.h"

namespace lanesim::cli {

// Returns Markdown that gives each edit with its purpose, and then every number
// in which the two catalogs differ. They must differ in nothing else.
std::string BalanceNotes(const v1::BalanceReport& report,
                         const catalog::Catalog& before,
                         const catalog::Catalog& after, bool korean);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_BALANCE_NOTES_H_
