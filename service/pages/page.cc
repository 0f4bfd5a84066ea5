#include "service/pages/page.h"

#include <openssl/sha.h>

#include <cstddef>
#include <string>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "sim/base/json/json_writer.h"

namespace lanesim::pages {
namespace {

// Returns the Content-Security-Policy source that allows an inline element
// whose content is exactly `text`.
std::string HashSource(const std::string& text) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return absl::StrCat("'sha256-", absl::Base64Escape(digest), "'");
}

}  // namespace

PageWriter AssemblePage(const PageParts& parts,
                        const google::protobuf::Message& data) {
  const std::string style(parts.style);
  const std::string script(parts.script);
  std::pair<std::string, std::string> around =
      absl::StrSplit(parts.markup, "{{data}}");
  for (std::string* half : {&around.first, &around.second}) {
    *half = absl::StrReplaceAll(*half, {{"{{style_hash}}", HashSource(style)},
                                        {"{{script_hash}}", HashSource(script)},
                                        {"{{style}}", style},
                                        {"{{script}}", script}});
  }
  return [around = std::move(around), &data](const auto& write) {
    write(around.first);
    // Every "<" is escaped, so no text in the JSON can end the script element.
    json::WriteJson(data, [&write](std::string_view json) {
      write(absl::StrReplaceAll(std::string(json), {{"<", "\\u003c"}}));
    });
    write(around.second);
  };
}

// This must also accept the pages that earlier releases wrote, so every
// page.html keeps the markup that it looks for.
std::optional<std::string_view> ExtractPageData(std::string_view page) {
  const size_t start = page.find('>', page.find(R"( type="application/json")"));
  const size_t end = page.find("</script>\n<script type=\"module\">", start);
  if (end == std::string_view::npos || !page.starts_with("<!DOCTYPE html>\n") ||
      !page.ends_with("</script>\n</body>\n</html>\n")) {
    return std::nullopt;
  }
  return page.substr(start + 1, end - start - 1);
}

}  // namespace lanesim::pages
