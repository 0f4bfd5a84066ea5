// The entry points. Each checks its pointers, and passes the work on.

#include "service/bindings/c/lanesim.h"

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/odds.pb.h"
#include "service/bindings/c/call_threads.h"
#include "service/bindings/c/compiled_decks.h"
#include "service/bindings/c/errors.h"
#include "service/bindings/c/game.h"
#include "service/bindings/c/json_text.h"
#include "service/bindings/c/run_calls.h"
#include "service/bindings/c/simulate.h"
#include "service/server/build_info.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/changes.h"
#include "sim/decks/deck_file.h"
#include "sim/decks/notation_writer.h"
#include "sim/engine/inputs.h"
#include "sim/odds/odds_job.h"

// NOLINTBEGIN(readability-identifier-naming): these are the header's C names.

struct lanesim_catalog {
  std::shared_ptr<const lanesim::bindings::Game> game;
};

struct lanesim_decks {
  lanesim::bindings::CompiledDecks compiled;
};

struct lanesim_cancel {
  std::atomic<bool> requested = false;
};

namespace lanesim::bindings {
namespace {

// Stores the pointer that `make` returns in `*out`, or else null.
template <typename T>
lanesim_error* Give(T** out, const char* name, auto make) {
  return ErrorOfCall([&]() -> absl::Status {
    RETURN_IF_ERROR(CheckNotNull(static_cast<const void*>(out), name));
    *out = nullptr;
    ASSIGN_OR_RETURN(*out, make());
    return absl::OkStatus();
  });
}

// Gives the message that `make` returns, as JSON. It calls `make` only if
// `handle`, the argument `name`, is not null.
lanesim_error* GiveJson(const void* handle, const char* name, char** out,
                        const char* out_name, auto make) {
  return Give(out, out_name, [&]() -> absl::StatusOr<char*> {
    RETURN_IF_ERROR(CheckNotNull(handle, name));
    ASSIGN_OR_RETURN(const auto message, make());
    return NewJson(message);
  });
}

// Gives the decks that `make` returns. It gets the rules, which are empty if
// `rules_json` is null.
lanesim_error* GiveDecks(const lanesim_catalog* catalog, const char* rules_json,
                         lanesim_decks** out, auto make) {
  return Give(out, "decks", [&]() -> absl::StatusOr<lanesim_decks*> {
    RETURN_IF_ERROR(CheckNotNull(catalog, "catalog"));
    v1::Rules rules;
    if (rules_json != nullptr)
      RETURN_IF_ERROR(ReadJsonArgument(rules_json, "rules", "rules.", rules));
    ASSIGN_OR_RETURN(CompiledDecks compiled, make(rules));
    return new lanesim_decks{std::move(compiled)};
  });
}

absl::StatusOr<std::span<const char* const>> TextList(const char* const* texts,
                                                      int64_t count,
                                                      const char* name,
                                                      int64_t most) {
  if (count > most) {
    return text::FieldError(
        v1::REASON_REQUEST_TOO_LARGE, name, count,
        absl::StrCat("may hold at most ", most, ", not ", count),
        absl::StatusCode::kResourceExhausted);
  }
  RETURN_IF_ERROR(CheckRange(count, name, 0, most));
  if (count > 0)
    RETURN_IF_ERROR(CheckNotNull(static_cast<const void*>(texts), name));
  return std::span(texts, count);
}

// Refuses an empty path. It most likely comes from an unset variable, and using
// the built-in catalog in its place would hide that mistake.
absl::Status CheckPath(const char* path) {
  RETURN_IF_ERROR(CheckNotNull(path, "path"));
  if (*path != '\0') return absl::OkStatus();
  return text::FieldError(v1::REASON_MISSING_FIELD, "path", "", "is empty");
}

// So far each struct has had one size. `given` may be null.
template <typename Struct>
absl::Status CheckStructSize(const Struct* given, const char* name) {
  if (given == nullptr || given->struct_size == sizeof(Struct))
    return absl::OkStatus();
  const bool is_newer = given->struct_size > sizeof(Struct);
  return text::FieldError(
      is_newer ? v1::REASON_UNKNOWN_FIELD : v1::REASON_MISSING_FIELD, name,
      given->struct_size,
      absl::StrCat(
          "must be ", sizeof(Struct), ", not ", given->struct_size,
          is_newer ? "; the header may be newer than the library" : ""));
}

CallThreads ThreadsOf(int32_t count, const lanesim_cancel* cancel) {
  return {count, cancel != nullptr ? &cancel->requested : nullptr};
}

}  // namespace

// A function with C linkage is the same function in any namespace.
extern "C" {

uint32_t lanesim_interface_version() { return LANESIM_INTERFACE_VERSION; }

const char* lanesim_version() {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): a literal.
  return server::Release().data();
}

uint32_t lanesim_rules_version() { return engine::kRulesVersion; }

void lanesim_error_free(lanesim_error* error) { FreeError(error); }

// NOLINTNEXTLINE(readability-non-const-parameter): it is freed, as by free().
void lanesim_text_free(char* text) { delete[] text; }

lanesim_error* lanesim_catalog_load(const char* path, const char* const* set,
                                    int64_t set_count,
                                    lanesim_catalog** catalog) {
  return Give(catalog, "catalog", [&]() -> absl::StatusOr<lanesim_catalog*> {
    if (path != nullptr) RETURN_IF_ERROR(CheckPath(path));
    ASSIGN_OR_RETURN(const auto texts,
                     TextList(set, set_count, "set", catalog::kMaxChanges));
    catalog::Changes changes;
    for (const char* change : texts) {
      RETURN_IF_ERROR(
          CheckNotNull(change, absl::StrCat("set[", changes.size(), "]")));
      changes.Add(change);
    }
    ASSIGN_OR_RETURN(auto game,
                     Game::Load(path != nullptr ? path : "", changes));
    return new lanesim_catalog{std::move(game)};
  });
}

void lanesim_catalog_free(lanesim_catalog* catalog) { delete catalog; }

const char* lanesim_catalog_version(const lanesim_catalog* catalog) {
  return catalog != nullptr ? catalog->game->catalog()->version().c_str() : "";
}

lanesim_error* lanesim_catalog_json(const lanesim_catalog* catalog,
                                    char** json) {
  return GiveJson(catalog, "catalog", json, "json", [&] {
    return absl::StatusOr<v1::Catalog>(catalog->game->catalog()->proto());
  });
}

lanesim_error* lanesim_decks_compile(const lanesim_catalog* catalog,
                                     const char* const* texts, int64_t count,
                                     const char* rules, lanesim_decks** decks) {
  return GiveDecks(
      catalog, rules, decks,
      [&](const v1::Rules& parsed) -> absl::StatusOr<CompiledDecks> {
        ASSIGN_OR_RETURN(
            const auto list,
            TextList(texts, count, "decks", decks::DeckFileLimits().max_decks));
        return CompileTexts(catalog->game, list, parsed);
      });
}

lanesim_error* lanesim_decks_read(const lanesim_catalog* catalog,
                                  const char* path, uint32_t flags,
                                  const char* rules, lanesim_decks** decks) {
  return GiveDecks(
      catalog, rules, decks,
      [&](const v1::Rules& parsed) -> absl::StatusOr<CompiledDecks> {
        RETURN_IF_ERROR(CheckPath(path));
        RETURN_IF_ERROR(CheckRange(flags, "flags", 0, LANESIM_SKIP_BAD_DECKS));
        return CompileFile(catalog->game, path, flags == LANESIM_SKIP_BAD_DECKS,
                           parsed);
      });
}

lanesim_error* lanesim_decks_recompile(const lanesim_catalog* catalog,
                                       const lanesim_decks* source,
                                       const char* rules,
                                       lanesim_decks** decks) {
  return GiveDecks(
      catalog, rules, decks,
      [&](const v1::Rules& parsed) -> absl::StatusOr<CompiledDecks> {
        RETURN_IF_ERROR(CheckNotNull(source, "source"));
        return CompileMessages(
            catalog->game, source->compiled.messages,
            source->compiled.has_weight,
            rules != nullptr ? parsed : source->compiled.rules);
      });
}

void lanesim_decks_free(lanesim_decks* decks) { delete decks; }

int32_t lanesim_decks_count(const lanesim_decks* decks) {
  return decks != nullptr ? decks->compiled.messages->size() : 0;
}

const char* lanesim_decks_warnings(const lanesim_decks* decks) {
  return decks != nullptr ? decks->compiled.warnings.c_str() : "";
}

lanesim_error* lanesim_decks_json(const lanesim_decks* decks, int32_t index,
                                  char** json) {
  return Give(json, "json", [&]() -> absl::StatusOr<char*> {
    RETURN_IF_ERROR(CheckNotNull(decks, "decks"));
    ASSIGN_OR_RETURN(const std::string deck, decks->compiled.JsonAt(index));
    return NewText(deck);
  });
}

lanesim_error* lanesim_decks_line(const lanesim_decks* decks, int32_t index,
                                  char** line) {
  return Give(line, "line", [&]() -> absl::StatusOr<char*> {
    RETURN_IF_ERROR(CheckNotNull(decks, "decks"));
    ASSIGN_OR_RETURN(const v1::Deck* deck, decks->compiled.At(index, "index"));
    return NewText(decks::DeckLine(*deck));
  });
}

lanesim_error* lanesim_decks_labels(const lanesim_decks* decks, char** json) {
  return Give(json, "json", [&]() -> absl::StatusOr<char*> {
    RETURN_IF_ERROR(CheckNotNull(decks, "decks"));
    if (decks->compiled.messages->empty()) return NewText(R"({"decks":[]})");
    return NewJson(decks->compiled.Labels(), {.defaults = false});
  });
}

lanesim_error* lanesim_cancel_new(lanesim_cancel** cancel) {
  return Give(cancel, "cancel", [] {
    return absl::StatusOr<lanesim_cancel*>(new lanesim_cancel);
  });
}

void lanesim_cancel_request(lanesim_cancel* cancel) {
  if (cancel != nullptr) cancel->requested = true;
}

void lanesim_cancel_free(lanesim_cancel* cancel) { delete cancel; }

lanesim_error* lanesim_simulate(const lanesim_decks* decks,
                                const lanesim_batch* batch,
                                const lanesim_battles* battles,
                                const lanesim_totals* totals) {
  return ErrorOfCall([&]() -> absl::Status {
    RETURN_IF_ERROR(CheckNotNull(decks, "decks"));
    RETURN_IF_ERROR(CheckNotNull(batch, "batch"));
    if (totals == nullptr) RETURN_IF_ERROR(CheckNotNull(battles, "battles"));
    RETURN_IF_ERROR(CheckStructSize(batch, "batch.struct_size"));
    RETURN_IF_ERROR(CheckStructSize(battles, "battles.struct_size"));
    RETURN_IF_ERROR(CheckStructSize(totals, "totals.struct_size"));
    return Simulate(decks->compiled, *batch,
                    ThreadsOf(batch->threads, batch->cancel), battles, totals);
  });
}

lanesim_error* lanesim_odds(const lanesim_decks* decks, int32_t deck_a,
                            int32_t deck_b, double precision, uint64_t seed,
                            int32_t threads, const lanesim_cancel* cancel,
                            char** json) {
  return GiveJson(
      decks, "decks", json, "json", [&]() -> absl::StatusOr<v1::OddsResponse> {
        const CompiledDecks& compiled = decks->compiled;
        ASSIGN_OR_RETURN(const v1::Deck* a, compiled.At(deck_a, "deck_a"));
        ASSIGN_OR_RETURN(const v1::Deck* b, compiled.At(deck_b, "deck_b"));
        v1::OddsRequest request;
        *request.mutable_deck_a() = *a;
        *request.mutable_deck_b() = *b;
        *request.mutable_rules() = compiled.rules;
        request.set_precision(precision);
        request.set_seed(seed);
        ASSIGN_OR_RETURN(const auto job,
                         odds::OddsJob::Create(compiled.game->catalog(),
                                               request, kMaxBattles));
        RETURN_IF_ERROR(
            PlayJob(ThreadsOf(threads, cancel),
                    [&](batch::Executor& executor, batch::JobHooks hooks) {
                      job->Start(executor, std::move(hooks));
                    }));
        return job->response();
      });
}

lanesim_error* lanesim_replay(const lanesim_decks* decks, int32_t deck_a,
                              int32_t deck_b, uint64_t seed, char** json) {
  return GiveJson(
      decks, "decks", json, "json", [&]() -> absl::StatusOr<v1::Replay> {
        const CompiledDecks& compiled = decks->compiled;
        ASSIGN_OR_RETURN(const v1::Deck* a, compiled.At(deck_a, "deck_a"));
        ASSIGN_OR_RETURN(const v1::Deck* b, compiled.At(deck_b, "deck_b"));
        auto replay =
            compiled.game->recorder().Record(*a, *b, compiled.rules, seed);
        if (!absl::IsOutOfRange(replay.status())) return replay;
        return text::WithReason(v1::REASON_REPLAY_TOO_LARGE, replay.status());
      });
}

lanesim_error* lanesim_run_start(const lanesim_catalog* catalog,
                                 const char* request, char** response) {
  return GiveJson(catalog, "catalog", response, "response",
                  [&] { return StartRun(*catalog->game, request); });
}

lanesim_error* lanesim_run_list_choices(const lanesim_catalog* catalog,
                                        const char* request, char** response) {
  return GiveJson(catalog, "catalog", response, "response",
                  [&] { return ListChoices(*catalog->game, request); });
}

lanesim_error* lanesim_run_apply_choice(const lanesim_catalog* catalog,
                                        const char* request,
                                        const lanesim_decks* ghosts,
                                        char** response) {
  return GiveJson(catalog, "catalog", response, "response", [&] {
    return ApplyChoice(
        *catalog->game, request,
        ghosts != nullptr ? ghosts->compiled.messages.get() : nullptr);
  });
}

}  // extern "C"
}  // namespace lanesim::bindings

// NOLINTEND(readability-identifier-naming)
