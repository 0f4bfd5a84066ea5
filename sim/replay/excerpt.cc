#include "sim/replay/excerpt.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/base/fiber/pause.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/ids.h"
#include "sim/engine/inputs.h"

namespace lanesim::replay {
namespace {

// Adds the number of the entry `id`, if `table` has it, and returns whether it
// did. `first` is the number of the first entry of that kind.
bool AddNumber(const catalog::IdTable& table, int32_t first,
               std::string_view id, EntryGraph::Numbers& numbers) {
  const int32_t index = id.empty() ? engine::kNone : table.Find(id);
  if (index != engine::kNone) numbers.push_back(first + index);
  return index != engine::kNone;
}

}  // namespace

int32_t EntryGraph::List(int field, const auto& list) {
  const auto first = static_cast<int32_t>(entries_.size());
  fiber::PauseCounter pause(4096);
  for (const auto& entry : list) {
    pause.Step();
    entries_.push_back({field, &entry});
  }
  return first;
}

void EntryGraph::Follow(const auto& entry) {
  for (const v1::Ability& ability : entry.abilities()) {
    AddStatus(ability.status(), uses_);
    for (const v1::Effect& effect : ability.effects()) {
      AddStatus(effect.status(), uses_);
      AddStatus(effect.to().filter().status(), uses_);
      AddStatus(effect.per().status(), uses_);
      AddStatus(effect.bonus().against().status(), uses_);
      AddNumber(ids_.units, first_unit_, effect.unit(), uses_);
    }
  }
}

void EntryGraph::AddStatus(std::string_view id, Numbers& numbers) const {
  if (AddNumber(ids_.statuses, 0, id, numbers))
    numbers.back() = statuses_[numbers.back()];
}

EntryGraph::EntryGraph(const catalog::Catalog& catalog) : ids_(catalog.ids()) {
  using Proto = v1::Catalog;
  const Proto& proto = catalog.proto();
  List(Proto::kStatusesFieldNumber, proto.statuses());
  first_unit_ = List(Proto::kUnitsFieldNumber, proto.units());
  first_equipment_ = List(Proto::kEquipmentFieldNumber, proto.equipment());
  first_artifact_ = List(Proto::kArtifactsFieldNumber, proto.artifacts());
  first_synergy_ = List(Proto::kSynergiesFieldNumber, proto.synergies());
  first_terrain_ = List(Proto::kTerrainFieldNumber, proto.terrain());
  first_order_ = List(Proto::kOrdersFieldNumber, proto.orders());
  const int32_t order_rules =
      List(Proto::kOrderRulesFieldNumber, std::span(&proto.order_rules(), 1));
  first_perk_ = List(Proto::kPerksFieldNumber, proto.perks());
  if (proto.lane_rules().max_units() != 0) {
    lane_rules_ =
        List(Proto::kLaneRulesFieldNumber, std::span(&proto.lane_rules(), 1));
  }

  statuses_.resize(proto.statuses_size());
  for (int32_t number = 0; const v1::Status& status : proto.statuses())
    statuses_[ids_.statuses.Find(status.id())] = number++;

  // The uses follow in the order of the numbers. A status brings in nothing,
  // and neither do the order rules or the lane rules.
  fiber::PauseCounter pause(64);
  const auto end_entry = [&] {
    use_starts_.push_back(uses_.size());
    pause.Step();
  };
  const auto follow_each = [&](const auto& list) {
    for (const auto& entry : list) {
      Follow(entry);
      end_entry();
    }
  };
  use_starts_.resize(first_unit_ + 1);
  follow_each(proto.units());
  follow_each(proto.equipment());
  follow_each(proto.artifacts());
  follow_each(proto.synergies());
  follow_each(proto.terrain());
  for (const v1::Order& order : proto.orders()) {
    Follow(order);
    AddStatus(order.needs().filter().status(), uses_);
    uses_.push_back(order_rules);
    end_entry();
  }
  end_entry();
  follow_each(proto.perks());
  if (lane_rules_.has_value()) end_entry();
}

EntryGraph::Numbers EntryGraph::NamedBy(const v1::Deck& deck) const {
  Numbers named;
  // Another catalog than the deck's own may have an item in another slot.
  const auto add_item = [&](const std::string& id) {
    for (const catalog::IdTable& slot : ids_.equipment) {
      if (AddNumber(slot, first_equipment_, id, named)) return;
    }
  };
  for (const auto* lane : {&deck.front(), &deck.mid(), &deck.back()}) {
    for (const v1::Placement& placement : *lane) {
      AddNumber(ids_.units, first_unit_, placement.unit(), named);
      add_item(placement.weapon());
      add_item(placement.armor());
      add_item(placement.accessory());
    }
  }
  for (const std::string& id : deck.artifacts())
    AddNumber(ids_.artifacts, first_artifact_, id, named);
  for (const std::string& id : deck.without_synergies())
    AddNumber(ids_.synergies, first_synergy_, id, named);
  for (const v1::DeckOrder& order : deck.orders())
    AddNumber(ids_.orders, first_order_, order.order(), named);
  for (const v1::DeckPerk& perk : deck.perks())
    AddNumber(ids_.perks, first_perk_, perk.perk(), named);
  return named;
}

EntryGraph::Numbers EntryGraph::NamedBy(const v1::Rules& rules) const {
  Numbers named;
  for (const std::string& id : rules.terrain())
    AddNumber(ids_.terrain, first_terrain_, id, named);
  if (lane_rules_.has_value()) named.push_back(*lane_rules_);
  if (rules.disable_synergies()) return named;
  for (int32_t number = first_synergy_; number < first_terrain_; ++number)
    named.push_back(number);
  return named;
}

EntryGraph::Numbers EntryGraph::Reach(
    std::initializer_list<std::span<const int32_t>> named) const {
  Numbers reached;
  std::vector<bool> seen(entries_.size());
  const auto add = [&](std::span<const int32_t> numbers) {
    for (const int32_t number : numbers) {
      if (!seen[number]) reached.push_back(number);
      seen[number] = true;
    }
  };
  for (const std::span<const int32_t> numbers : named) add(numbers);
  // The list grows while it is read, since a summon may summon in its turn.
  fiber::PauseCounter pause(1024);
  for (size_t next = 0; next < reached.size(); pause.Step()) {
    const int32_t number = reached[next++];
    add({uses_.data() + use_starts_[number],
         uses_.data() + use_starts_[number + 1]});
  }
  std::ranges::sort(reached);
  return reached;
}

v1::Catalog Excerpt(const catalog::Catalog& catalog,
                    const v1::ReplayInputs& inputs) {
  const EntryGraph graph(catalog);
  v1::Catalog excerpt;
  excerpt.set_format_version(catalog.proto().format_version());
  const google::protobuf::Reflection& fields = *v1::Catalog::GetReflection();
  fiber::PauseCounter pause(64);
  for (const int32_t number : graph.Reach({graph.NamedBy(inputs.deck_a()),
                                           graph.NamedBy(inputs.deck_b()),
                                           graph.NamedBy(inputs.rules())})) {
    pause.Step();
    const EntryGraph::Entry& entry = graph.entries()[number];
    const google::protobuf::FieldDescriptor* const field =
        v1::Catalog::descriptor()->FindFieldByNumber(entry.field);
    (field->is_repeated() ? fields.AddMessage(&excerpt, field)
                          : fields.MutableMessage(&excerpt, field))
        ->CopyFrom(*entry.message);
  }
  return excerpt;
}

}  // namespace lanesim::replay
