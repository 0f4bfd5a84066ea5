// Joins a page's parts into one file, which loads nothing else. Thread-safe.

#ifndef LANESIM_SERVICE_PAGES_PAGE_H_
#define LANESIM_SERVICE_PAGES_PAGE_H_

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "google/protobuf/message.h"

namespace lanesim::pages {

struct PageParts {
  // With {{style}}, {{script}} and {{data}}, and in its policy {{style_hash}}
  // and
  // {{script_hash}}.
  std::string markup;
  std::string_view style;
  std::string_view script;
};

// A page, which passes its text to its argument piece by piece.
using PageWriter =
    std::function<void(const std::function<void(std::string_view)>& write)>;

// `data` goes in as proto3 JSON, in which no text can end its element. It must
// outlive the page.
PageWriter AssemblePage(const PageParts& parts,
                        const google::protobuf::Message& data);

// The JSON that a page holds. Nothing if `page` is not a whole one of
// AssemblePage's.
std::optional<std::string_view> ExtractPageData(std::string_view page);

}  // namespace lanesim::pages

#endif  // LANESIM_SERVICE_PAGES_PAGE_H_
