// Escapes users' text, so that Markdown does not take it for markup.

#ifndef LANESIM_SERVICE_CLI_PRINT_MARKDOWN_H_
#define LANESIM_SERVICE_CLI_PRINT_MARKDOWN_H_

#include <string>
#include <string_view>

namespace lanesim::cli {

// Returns one line that CommonMark and GitHub's dialect show as `words`,
// wherever in a line it stands. An id such as der_freischutz is not escaped, so
// that the source still reads well. It is thread-safe.
std::string MarkdownText(std::string_view words);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_MARKDOWN_H_
