// Text inside JSON that is written piece by piece.

#ifndef LANESIM_SERVICE_CLI_PRINT_JSON_STRING_H_
#define LANESIM_SERVICE_CLI_PRINT_JSON_STRING_H_

#include <string>

namespace lanesim::cli {

// With its quotes. `text` must be UTF-8. Thread-safe.
std::string JsonString(const std::string& text);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_JSON_STRING_H_
