// The handler of BattleService's method ValidateDecks.

#include <cstdint>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/battle_service.pb.h"
#include "service/server/calls/handler.h"
#include "service/server/calls/prepared_call.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/fault_message.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/deck_faults.h"
#include "sim/engine/inputs.h"

namespace lanesim::server {
namespace {

// Adds a fault of the deck at `index`, and returns the bytes that it takes.
int64_t AddDeckFault(int index, const absl::Status& error,
                     v1::ValidateDecksResponse& response) {
  constexpr int64_t kTagAndLength = 4;
  v1::DeckFault& fault = *response.add_faults();
  fault.set_deck(index);
  text::WriteFault(text::WithinField(absl::StrCat("decks[", index, "]"), error),
                   fault);
  return kTagAndLength + static_cast<int64_t>(fault.ByteSizeLong());
}

}  // namespace

absl::StatusOr<PreparedCall> Serve(const v1::ValidateDecksRequest& request,
                                   const HandlerContext& context) {
  ASSIGN_OR_RETURN(const auto catalog,
                   context.catalogs.Find(request.catalog_version()));
  v1::ValidateDecksResponse response;
  response.set_catalog_version(catalog->version());
  response.set_rules_version(engine::kRulesVersion);
  const int64_t limit = ResponseLimit(0, context.options);
  auto bytes = static_cast<int64_t>(response.ByteSizeLong());
  for (int i = 0; i < request.decks_size(); ++i) {
    fiber::MayPause();
    if (context.stop.stop_requested()) return absl::CancelledError("stopped");
    const auto errors = catalog::ListDeckFaults(*catalog, request.decks(i));
    if (errors.empty()) continue;
    for (const absl::Status& error : errors)
      bytes += AddDeckFault(i, error, response);
    if (bytes <= limit) continue;
    return WithResponseLimit(limit, absl::ResourceExhaustedError(absl::StrCat(
                                        "the faults take more than ", limit,
                                        " bytes; send fewer decks at a time")));
  }
  return WithResponse(*catalog, response);
}

}  // namespace lanesim::server
