#include "sim/catalog/check.h"

#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/unknown_field_set.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/utf8.h"
#include "sim/base/wire/unknown_fields.h"
#include "sim/catalog/check_parts.h"
#include "sim/catalog/ids.h"
#include "sim/catalog/path.h"
#include "sim/engine/limits.h"

namespace lanesim::catalog {
namespace {

constexpr int32_t kMaxStacks = 99;
constexpr int32_t kMaxSupply = 1'000'000;
constexpr int32_t kMaxSteps = 1'000;

class CatalogChecker {
 public:
  explicit CatalogChecker(const v1::Catalog& catalog)
      : catalog_(catalog), ids_(catalog) {}

  Faults Run() && {
    const Node root(catalog_);
    root.ForEach([this](const Node& at) { CheckEncoding(at); });
    faults_.ExpectSize(root, "statuses", 0, engine::kMaxStatuses);
    faults_.ExpectSize(root, "synergies", 0, engine::kMaxSynergies);
    List(root, "statuses", catalog_.statuses());
    List(root, "units", catalog_.units());
    List(root, "equipment", catalog_.equipment());
    List(root, "artifacts", catalog_.artifacts());
    List(root, "synergies", catalog_.synergies());
    List(root, "terrain", catalog_.terrain());
    List(root, "orders", catalog_.orders());
    List(root, "perks", catalog_.perks());
    List(root, "monsters", catalog_.monsters());
    List(root, "stages", catalog_.stages());
    List(root, "quests", catalog_.quests());
    List(root, "upgrades", catalog_.upgrades());
    CheckEconomy(catalog_, root, ids_, faults_);
    const Node rules = root.Child("order_rules");
    faults_.ExpectRange(rules, "supply", 0, kMaxSupply);
    faults_.ExpectRange(rules, "opens_at_ms", 0, engine::kMaxTimeMs);
    faults_.ExpectRange(rules, "repeat_after_ms", 0, engine::kMaxTimeMs);
    faults_.ExpectRange(root.Child("lane_rules"), "max_units", 0,
                        engine::kMaxPlacements);
    if (!catalog_.base().empty())
      faults_.Add(root, "base", "an overlay must be loaded from a file");
    if (!catalog_.remove().empty())
      faults_.Add(root, "remove", "needs a `base`");
    return std::move(faults_);
  }

 private:
  // Reports unknown fields, unknown enum numbers and text that is not UTF-8.
  void CheckEncoding(const Node& at) {
    fiber::MayPause();
    if (const auto unknown = wire::FindOwnUnknownField(at.message()))
      faults_.Add(at, unknown->description);
    at.ForEachValue([&](Step step) {
      if (step.field->enum_type() != nullptr) CheckEnumValue(at, step);
      if (step.field->type() ==
          google::protobuf::FieldDescriptor::TYPE_STRING) {
        CheckUtf8(at, step);
      }
    });
  }

  void CheckEnumValue(const Node& at, Step step) {
    const int value =
        step.index == Step::kWhole
            ? at.reflection().GetEnumValue(at.message(), step.field)
            : at.reflection().GetRepeatedEnumValue(at.message(), step.field,
                                                   step.index);
    if (step.field->enum_type()->FindValueByNumber(value) == nullptr)
      faults_.Add(at, step, absl::StrCat("unknown enum value ", value));
  }

  // Escapes let the text format spell any bytes, but clients could not parse a
  // catalog that held them.
  void CheckUtf8(const Node& at, Step step) {
    const std::string value =
        step.index == Step::kWhole
            ? at.reflection().GetString(at.message(), step.field)
            : at.reflection().GetRepeatedString(at.message(), step.field,
                                                step.index);
    if (!text::IsUtf8(value)) faults_.Add(at, step, "is not UTF-8");
  }

  // Checks each element and its id. `context` is passed on to Element.
  template <typename Elements, typename... Context>
  void List(const Node& parent, const char* list, const Elements& elements,
            Context... context) {
    absl::flat_hash_set<absl::string_view> taken;
    for (int i = 0; i < elements.size(); ++i) {
      fiber::MayPause();
      const Node at = parent.Child(list, i);
      const std::string& id = elements[i].id();
      if (id.empty()) {
        faults_.ExpectSet(at, "id");
      } else if (!IsWellFormedId(id)) {
        faults_.Add(at, "id",
                    "must be lower-case letters, digits and underscores, not " +
                        text::Quote(id));
      } else if (!taken.insert(id).second) {
        faults_.Add(at, "id", text::Quote(id) + " is already taken");
      }
      Element(elements[i], at, context...);
    }
  }

  void Element(const v1::Status& status, const Node& at) {
    faults_.ExpectRange(at, "duration_ms", 0, engine::kMaxTimeMs);
    faults_.ExpectRange(at, "max_stacks", 1, kMaxStacks);
    CheckModifiers(at.Child("modifiers"), faults_);
    CheckChangeable(at.Child("modifiers"), "a status", faults_);
    if (status.has_tick()) Tick(status.tick(), at.Child("tick"));
  }

  void Tick(const v1::Tick& tick, const Node& at) {
    ExpectNeeded(at, "every_ms", kMinEveryMs, engine::kMaxTimeMs, "a tick",
                 faults_);
    faults_.ExpectRange(at, "damage", 0, kMaxAmount);
    faults_.ExpectRange(at, "damage_max_hp_pct", 0, kMaxDamagePct);
    faults_.ExpectRange(at, "heal", 0, kMaxAmount);
    if (tick.heal() > 0 &&
        (tick.damage() > 0 || tick.damage_max_hp_pct() > 0)) {
      faults_.Add(at, "heals or damages, never both");
    }
  }

  void Element(const v1::Unit& unit, const Node& at) {
    faults_.ExpectRange(at, "hp", 1, engine::kMaxListedHp);
    faults_.ExpectRange(at, "attack", 0, engine::kMaxListedAttack);
    faults_.ExpectRange(at, "interval_ms", 1, engine::kMaxTimeMs);
    for (int i = 0; i < unit.tags_size(); ++i) {
      if (unit.tags(i).empty())
        faults_.Add(at, {at.Field("tags"), i}, "is empty");
    }
    if (unit.has_energy()) Pool(unit.energy(), at.Child("energy"));
    Abilities(unit.abilities(), at, AbilityOwner::kUnit);
  }

  void Pool(const v1::EnergyPool& pool, const Node& at) {
    for (const char* field :
         {"max", "start", "per_second", "per_attack", "per_hit"})
      faults_.ExpectRange(at, field, 0, engine::kMaxEnergy);
    if (pool.start() > pool.max() && pool.max() >= 0) {
      faults_.Add(at, "start",
                  absl::StrCat("must be at most the pool's max, which is ",
                               pool.max(), ", not ", pool.start()));
    }
  }

  void Element(const v1::Equipment& item, const Node& at) {
    faults_.ExpectSet(at, "slot");
    Abilities(item.abilities(), at, AbilityOwner::kUnit);
  }

  void Element(const v1::Artifact& artifact, const Node& at) {
    faults_.ExpectRange(at, "max_copies", 0, kMaxCopies);
    Abilities(artifact.abilities(), at, AbilityOwner::kArtifact);
  }

  void Element(const v1::Synergy& synergy, const Node& at) {
    Abilities(synergy.abilities(), at, AbilityOwner::kSynergy);
  }

  void Element(const v1::Terrain& terrain, const Node& at) {
    faults_.ExpectRange(at, "extra_time_ms", 0, engine::kMaxTimeMs);
    Abilities(terrain.abilities(), at, AbilityOwner::kTerrain);
  }

  void Element(const v1::Order& order, const Node& at) {
    faults_.ExpectRange(at, "cost", 0, kMaxSupply);
    faults_.ExpectRange(at, "steps", 0, kMaxSteps);
    if (order.steps() != 0) {
      ExpectNeeded(at, "every_ms", kMinEveryMs, engine::kMaxTimeMs,
                   "an order with steps", faults_);
      faults_.ExpectRange(at, "upkeep", 0, kMaxSupply);
    } else if (order.every_ms() != 0 || order.upkeep() != 0) {
      faults_.Add(at, order.every_ms() != 0 ? "every_ms" : "upkeep",
                  "needs `steps`");
    }
    if (order.has_needs())
      CheckNeeds(order.needs(), at.Child("needs"), ids_, faults_);
    Abilities(order.abilities(), at, AbilityOwner::kOrder);
  }

  void Element(const v1::Perk& perk, const Node& at) {
    CheckEntry(perk, at, ids_, faults_);
    Abilities(perk.abilities(), at, AbilityOwner::kPerk);
  }

  // Checks an entry that only runs and accounts use, such as a quest.
  void Element(const auto& entry, const Node& at) {
    CheckEntry(entry, at, ids_, faults_);
  }

  void Abilities(
      const google::protobuf::RepeatedPtrField<v1::Ability>& abilities,
      const Node& entry, AbilityOwner owner) {
    faults_.ExpectSize(entry, "abilities", 0, engine::kMaxAbilitiesPerEntry);
    List(entry, "abilities", abilities, owner);
  }

  void Element(const v1::Ability& ability, const Node& at, AbilityOwner owner) {
    CheckAbility(ability, at, owner, ids_, faults_);
  }

  const v1::Catalog& catalog_;
  const Ids ids_;
  Faults faults_;
};

}  // namespace

Faults Check(const v1::Catalog& catalog) {
  if (catalog.format_version() <= kFormatVersion)
    return CatalogChecker(catalog).Run();
  Faults faults;
  faults.Add(Node(catalog), "format_version",
             NewerFormatMessage(catalog.format_version()));
  return faults;
}

std::string NewerFormatMessage(uint32_t format_version) {
  return absl::StrCat("format ", format_version,
                      " needs a newer lanesim; this one reads up to format ",
                      kFormatVersion);
}

}  // namespace lanesim::catalog
