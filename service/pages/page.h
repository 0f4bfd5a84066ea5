// Assembles a page's markup, style, script and data into one HTML file that
// loads nothing else. All functions are thread-safe.

#ifndef LANESIM_SERVICE_PAGES_PAGE_H_
#define LANESIM_SERVICE_PAGES_PAGE_H_

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "google/protobuf/message.h"

namespace lanesim::pages {

struct PageParts {
  // The markup has the placeholders {{style}}, {{script}} and {{data}}. Its
  // Content-Security-Policy has {{style_hash}} and {{script_hash}}.
  std::string markup;
  std::string_view style;
  std::string_view script;
};

// A PageWriter passes a page's text to `write` in pieces, so a large page is
// never held in memory whole.
using PageWriter =
    std::function<void(const std::function<void(std::string_view)>& write)>;

// Returns a writer for the page that `parts` make, with `data` embedded as
// proto3 JSON. `data` may hold any text, and must outlive the writer.
PageWriter AssemblePage(const PageParts& parts,
                        const google::protobuf::Message& data);

// Returns the JSON that is embedded in `page`, or nothing unless `page` is a
// complete page that AssemblePage made, in this release or an earlier one.
std::optional<std::string_view> ExtractPageData(std::string_view page);

}  // namespace lanesim::pages

#endif  // LANESIM_SERVICE_PAGES_PAGE_H_
