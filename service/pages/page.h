// Joins a page's parts into one file, which loads nothing else. Thread-safe.

#ifndef LANESIM_SERVICE_PAGES_PAGE_H_
#define LANESIM_SERVICE_PAGES_PAGE_H_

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

// `data` goes in as proto3 JSON, in which no text can end its element.
std::string JoinPage(const PageParts& parts,
                     const google::protobuf::Message& data);

}  // namespace lanesim::pages

#endif  // LANESIM_SERVICE_PAGES_PAGE_H_
