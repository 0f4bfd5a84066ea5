// Keeps users' text from becoming markup in Markdown. Thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_MARKDOWN_H_
#define LANESIM_SERVICE_CLI_PRINT_MARKDOWN_H_

#include <string>
#include <string_view>

namespace lanesim::cli {

// One line that CommonMark and GitHub's dialect show as `words`, wherever in a
// line it stands. An id such as der_freischutz is left as it is, so that the
// source still reads well.
std::string MarkdownText(std::string_view words);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_MARKDOWN_H_
