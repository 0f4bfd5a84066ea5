#include "service/pages/page.h"

#include <openssl/sha.h>

#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/util/json_util.h"

namespace lanesim::pages {
namespace {

// How a Content-Security-Policy allows the element that holds exactly `text`.
std::string HashSource(const std::string& text) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return absl::StrCat("'sha256-", absl::Base64Escape(digest), "'");
}

// JSON without a "<", so that no text in it can end a script element.
std::string InertJson(const google::protobuf::Message& data) {
  google::protobuf::util::JsonPrintOptions options;
  options.always_print_primitive_fields = true;
  options.preserve_proto_field_names = true;
  std::string json;
  // The page reports data that it cannot read.
  if (!google::protobuf::util::MessageToJsonString(data, &json, options).ok())
    return "";
  return absl::StrReplaceAll(json, {{"<", "\\u003c"}});
}

}  // namespace

std::string JoinPage(const PageParts& parts,
                     const google::protobuf::Message& data) {
  const std::string style(parts.style);
  const std::string script(parts.script);
  // One pass, so a name that looks like a placeholder is left alone.
  return absl::StrReplaceAll(parts.markup,
                             {{"{{style_hash}}", HashSource(style)},
                              {"{{script_hash}}", HashSource(script)},
                              {"{{style}}", style},
                              {"{{script}}", script},
                              {"{{data}}", InertJson(data)}});
}

}  // namespace lanesim::pages
