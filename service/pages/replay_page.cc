#include "service/pages/replay_page.h"

#include <openssl/sha.h>

#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/util/json_util.h"
#include "lanesim/v1/replay.pb.h"
#include "service/pages/replay_markup.h"
#include "service/pages/replay_script.h"
#include "service/pages/replay_style.h"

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
std::string InertJson(const v1::Replay& replay) {
  google::protobuf::util::JsonPrintOptions options;
  options.always_print_primitive_fields = true;
  options.preserve_proto_field_names = true;
  std::string json;
  // The page reports a replay that it cannot read.
  if (!MessageToJsonString(replay, &json, options).ok()) return "";
  return absl::StrReplaceAll(json, {{"<", "\\u003c"}});
}

}  // namespace

std::string ReplayPage(const v1::Replay& replay) {
  const std::string style(ReplayStyle());
  const std::string script(ReplayScript());
  // One pass, so a name that looks like a placeholder is left alone.
  return absl::StrReplaceAll(std::string(ReplayMarkup()),
                             {{"{{style_hash}}", HashSource(style)},
                              {"{{script_hash}}", HashSource(script)},
                              {"{{style}}", style},
                              {"{{script}}", script},
                              {"{{replay}}", InertJson(replay)}});
}

}  // namespace lanesim::pages
