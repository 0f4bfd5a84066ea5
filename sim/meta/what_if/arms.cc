#include "sim/meta/what_if/arms.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/random/random.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/resolve.h"
#include "sim/decks/lane_limit.h"
#include "sim/decks/notation_parser.h"
#include "sim/engine/inputs.h"
#include "sim/meta/ladder.h"
#include "sim/meta/population.h"
#include "sim/meta/refits.h"
#include "sim/meta/what_if/entry_trials.h"

namespace lanesim::meta {

absl::Status AssignOrders(const std::vector<std::string>& plans,
                          const catalog::Catalog& catalog, v1::MetaJob& job) {
  std::vector<v1::Deck> planned;
  for (const std::string& plan : plans) {
    const auto parsed =
        decks::ParseDeckLine("any(hp=1 attack=0 interval=1); " + plan, catalog);
    if (!parsed.ok())
      return absl::InvalidArgumentError(
          absl::StrCat(text::Quote(plan), ": ", parsed.status().message()));
    planned.push_back(*parsed);
  }
  auto& decks = *job.mutable_ladder()->mutable_decks();
  std::vector<v1::Deck*> shuffled(decks.pointer_begin(), decks.pointer_end());
  random::Random(job.seed(), {static_cast<int>(RandomStream::kOrders)})
      .Shuffle(shuffled);
  for (size_t dealt = 0; v1::Deck * deck : shuffled) {
    const size_t index = dealt++ % (planned.size() + 1);
    if (index < planned.size())
      *deck->mutable_orders() = planned[index].orders();
  }
  return absl::OkStatus();
}

void SampleWithoutNewEntries(const catalog::Catalog& today,
                             const catalog::Catalog& changed,
                             v1::MetaJob& job) {
  if (!job.ladder().summary().sampled()) return;
  const decks::LaneLimit limit(today.proto());
  for (v1::Deck& deck : *job.mutable_ladder()->mutable_decks()) limit.Fit(deck);
  if (NewEntries(today.proto(), changed.proto()).empty()) return;
  auto ladder =
      SampleLadder(today.proto(), job.ladder().decks_size(), job.seed());
  const auto is_legal = [&changed](const v1::Deck& deck) {
    return catalog::ResolveDeck(changed, deck).ok();
  };
  if (ladder.ok() && std::ranges::all_of(ladder->decks(), is_legal))
    *job.mutable_ladder() = *std::move(ladder);
}

v1::MetaJob UnchangedArm(const catalog::Catalog& today,
                         const catalog::Catalog& unlimited,
                         v1::MetaJob& changed) {
  google::protobuf::RepeatedPtrField<v1::Deck> decks;
  v1::Ladder& ladder = *changed.mutable_ladder();
  decks.Swap(ladder.mutable_decks());
  v1::MetaJob job = changed;
  *job.mutable_catalog() = today.proto();
  for (v1::Deck& deck : decks) {
    v1::Deck plain = deck;
    plain.clear_orders();
    for (const v1::DeckOrder& order : deck.orders()) {
      if (today.ids().orders.Find(order.order()) != engine::kNone)
        *plain.add_orders() = order;
    }
    if (const absl::Status fault =
            catalog::ResolveDeck(unlimited, plain).status();
        !fault.ok()) {
      NoteSkipped(absl::StrCat("in today's catalog: deck ",
                               text::Quote(deck.name()), fault.message()),
                  *ladder.mutable_summary());
      continue;
    }
    *job.mutable_ladder()->add_decks() = std::move(plain);
    *ladder.add_decks() = std::move(deck);
  }
  ladder.mutable_summary()->set_decks(ladder.decks_size());
  *job.mutable_ladder()->mutable_summary() = ladder.summary();
  for (v1::MetaJob* arm : {&job, &changed}) {
    v1::Ladder& fitted = *arm->mutable_ladder();
    NoteRefits(RefitDecks(arm->catalog(), *fitted.mutable_decks()), fitted);
  }
  return job;
}

}  // namespace lanesim::meta
