#include "service/bindings/c/run_calls.h"

#include <functional>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/bindings/c/json_text.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/run/ghost_chooser.h"
#include "sim/run/steps.h"

namespace lanesim::bindings {
namespace {

class ListedGhosts final : public run::GhostCandidates {
 public:
  explicit ListedGhosts(const DeckList& decks) : decks_(decks) {}

  absl::Status ReadGhosts(run::GhostChooser* chooser) override {
    if (chooser == nullptr) return absl::OkStatus();
    for (const v1::Deck& deck : decks_) chooser->Add(deck);
    return absl::OkStatus();
  }
  absl::StatusOr<const v1::Deck*> GhostAt(int index) override {
    return &decks_[index];
  }

 private:
  const DeckList& decks_;
};

// Fills `request`, and returns the rulebook to play it under.
absl::StatusOr<run::SharedRules> ReadRunRequest(const Game& game,
                                                const char* json,
                                                auto& request) {
  RETURN_IF_ERROR(ReadJsonArgument(json, "request", "", request));
  return run::RulesOfRequest(request,
                             std::bind_front(&Game::FindRulebook, &game));
}

}  // namespace

absl::StatusOr<v1::StartRunResponse> StartRun(const Game& game,
                                              const char* json) {
  v1::StartRunRequest request;
  ASSIGN_OR_RETURN(const auto rules, ReadRunRequest(game, json, request));
  return run::StartStep(*rules, request);
}

absl::StatusOr<v1::ListChoicesResponse> ListChoices(const Game& game,
                                                    const char* json) {
  v1::ListChoicesRequest request;
  ASSIGN_OR_RETURN(const auto rules, ReadRunRequest(game, json, request));
  return run::ListStep(*rules, request);
}

absl::StatusOr<v1::ApplyChoiceResponse> ApplyChoice(const Game& game,
                                                    const char* json,
                                                    const DeckList* ghosts) {
  v1::ApplyChoiceRequest request;
  ASSIGN_OR_RETURN(const auto rules, ReadRunRequest(game, json, request));
  if (ghosts != nullptr && !request.ghosts().empty()) {
    return text::FieldError(v1::REASON_CONFLICTING_FIELD, "ghosts", "",
                            "are given both in the request and beside it");
  }
  ListedGhosts candidates(ghosts != nullptr ? *ghosts : request.ghosts());
  return run::ApplyStep(*rules, request, candidates);
}

}  // namespace lanesim::bindings
