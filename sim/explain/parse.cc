#include "sim/explain/parse.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"
#include "sim/explain/names.h"
#include "sim/explain/notation.h"
#include "sim/explain/words.h"
#include "sim/text/number.h"
#include "sim/text/quote.h"
#include "sim/text/suggest.h"
#include "sim/text/utf8.h"

namespace lanesim::explain {
namespace {

// What ends a name. An artifact takes no stars or items, so its name may hold
// their signs.
constexpr std::string_view kAfterName = "/,@*+()=";
constexpr std::string_view kAfterArtifact = "/,@";

// A number that the line may give once.
struct NumberSlot {
  std::string_view key;
  int32_t least;
  int32_t most;
  std::optional<int32_t> value = {};
};

// Each step returns whether it succeeded.
class LineParser {
 public:
  LineParser(std::string_view line, const catalog::Catalog& catalog)
      : line_(line), catalog_(catalog), names_(catalog.proto()) {}

  bool Deck(v1::Deck& deck) {
    if (!Lane(*deck.mutable_front()) ||
        (Take('/') && !Lane(*deck.mutable_mid())) ||
        (Take('/') && !Lane(*deck.mutable_back()))) {
      return false;
    }
    if (Take('/')) return Fail("a deck has three lanes: front / mid / back");
    if (Take('@') && !Artifacts(deck)) return false;
    if (!AtEnd()) return Fail("unexpected " + text::Quote(line_.substr(at_)));
    token_ = 0;
    return placements_ > 0 || Fail("a deck needs at least one unit");
  }

  const std::string& fault() const { return fault_; }
  size_t fault_at() const { return token_; }

 private:
  bool Lane(google::protobuf::RepeatedPtrField<v1::Placement>& lane) {
    const size_t start = at_;
    if (Take('-') && AtLaneEnd()) return true;
    at_ = start;
    while (!AtLaneEnd()) {
      if (++placements_ > engine::kMaxPlacements) {
        return FailPast(engine::kMaxPlacements, "units");
      }
      if (!Placement(*lane.Add())) return false;
      if (!Take(',') && !AtLaneEnd()) {
        return Fail(R"(expected ",", "/" or "@" before )" +
                    text::Quote(line_.substr(at_)));
      }
    }
    return true;
  }

  bool Placement(v1::Placement& placement) {
    if (!Unit(placement)) return false;
    NumberSlot stars = {"stars", 1, engine::kMaxStars};
    std::array<NumberSlot, 2> bonuses = {
        {{"hp", 0, engine::kMaxListedHp},
         {"attack", 0, engine::kMaxListedAttack}}};
    for (bool more = true; more;) {
      if (Take('*')) {
        if (!Number(stars)) return false;
      } else if (Take('+')) {
        if (!Addition(bonuses, placement)) return false;
      } else {
        more = false;
      }
    }
    placement.set_stars(stars.value.value_or(0));
    placement.set_bonus_hp(bonuses[0].value.value_or(0));
    placement.set_bonus_attack(bonuses[1].value.value_or(0));
    return true;
  }

  bool Unit(v1::Placement& placement) {
    std::string_view name;
    if (!Name(kAfterName, name)) return false;
    if (!Precedes('(')) {
      return Id(v1::ENTRY_KIND_UNIT, name, *placement.mutable_unit());
    }
    if (!text::IsUtf8(name)) return Fail("the name is not UTF-8");
    v1::CustomUnit& custom = *placement.mutable_custom();
    if (name != kNameless) custom.set_name(std::string(name));
    return Take('(') && CustomStats(custom);
  }

  bool CustomStats(v1::CustomUnit& custom) {
    constexpr char kForm[] =
        "a custom unit reads NAME(hp=500 attack=50 interval=1000)";
    std::array<NumberSlot, 3> stats = {{{"hp", 1, engine::kMaxListedHp},
                                        {"attack", 0, engine::kMaxListedAttack},
                                        {"interval", 1, engine::kMaxTimeMs}}};
    while (!Take(')')) {
      std::string_view key;
      if (!Name(kAfterName, key)) return false;
      if (!Precedes('=')) return Fail(kForm);
      if (!KeyedNumber(key, stats)) return false;
      Take(',');
    }
    for (const NumberSlot& stat : stats) {
      if (stat.value.has_value()) continue;
      return Fail(absl::StrCat(std::string(stat.key), " is missing: ", kForm));
    }
    custom.set_hp(stats[0].value.value_or(0));
    custom.set_attack(stats[1].value.value_or(0));
    custom.set_interval_ms(stats[2].value.value_or(0));
    return true;
  }

  // What follows a "+": an item or a bonus.
  bool Addition(std::span<NumberSlot> bonuses, v1::Placement& placement) {
    std::string_view name;
    if (!Name(kAfterName, name)) return false;
    if (Precedes('=')) return KeyedNumber(name, bonuses);
    std::string id;
    if (!Id(v1::ENTRY_KIND_EQUIPMENT, name, id)) return false;
    const std::array worn = {placement.mutable_weapon(),
                             placement.mutable_armor(),
                             placement.mutable_accessory()};
    for (int slot = 0; slot < engine::kSlotCount; ++slot) {
      const catalog::IdTable& items = catalog_.ids().equipment[slot];
      if (items.Find(id) == engine::kNone) continue;
      if (!worn[slot]->empty()) {
        return Fail(absl::StrCat("the unit already has the ", items.noun(), " ",
                                 *worn[slot]));
      }
      *worn[slot] = id;
    }
    return true;
  }

  bool Artifacts(v1::Deck& deck) {
    for (bool more = true; more;) {
      std::string_view name;
      if (!Name(kAfterArtifact, name)) return false;
      if (deck.artifacts_size() == engine::kMaxArtifacts) {
        return FailPast(engine::kMaxArtifacts, "artifacts");
      }
      if (!Id(v1::ENTRY_KIND_ARTIFACT, name, *deck.add_artifacts())) {
        return false;
      }
      const bool comma = Take(',');
      more = Take('@') || (comma && !AtEnd());
    }
    return !Take('/') || Fail("artifacts come after the last lane");
  }

  // Reads "=N" into the slot that `key`, the last token, names.
  bool KeyedNumber(std::string_view key, std::span<NumberSlot> slots) {
    std::vector<std::string_view> keys;
    for (NumberSlot& slot : slots) {
      if (FoldName(slot.key) == FoldName(key)) return Take('=') && Number(slot);
      keys.push_back(slot.key);
    }
    return Fail("unknown number " + text::Quote(key) +
                text::DidYouMean(key, keys));
  }

  bool Number(NumberSlot& slot) {
    StartToken();
    const std::string key(slot.key);
    if (slot.value.has_value()) return Fail(key + " is given twice");
    while (at_ < line_.size() && (absl::ascii_isalnum(line_[at_]) ||
                                  line_[at_] == '-' || line_[at_] == '.')) {
      ++at_;
    }
    const std::string_view digits = line_.substr(token_, at_ - token_);
    const std::optional<absl::int128> number = text::ParseWholeNumber(digits);
    if (!number.has_value() || *number < slot.least || *number > slot.most) {
      return Fail(absl::StrCat(key, " must be ", slot.least, " to ", slot.most,
                               ", not ", text::Quote(digits)));
    }
    slot.value = static_cast<int32_t>(*number);
    return true;
  }

  // Reads a name in quotes, or up to one of `ends` less the spaces around it.
  bool Name(std::string_view ends, std::string_view& name) {
    if (Take('"')) {
      const size_t close = line_.find('"', at_);
      if (close == std::string_view::npos)
        return Fail("the quote is not closed");
      name = line_.substr(at_, close - at_);
      at_ = close + 1;
      return true;
    }
    const size_t limit = std::min(line_.find_first_of(ends, at_), line_.size());
    for (size_t next = at_; next < limit; next = PastSpaces(at_)) {
      at_ = next + text::FirstCharacter(line_.substr(next)).bytes;
    }
    name = line_.substr(token_, at_ - token_);
    return true;
  }

  bool Id(v1::EntryKind kind, std::string_view name, std::string& id) {
    if (name.empty())
      return Fail("the " + KindName(kind) + "'s name is missing");
    absl::StatusOr<std::string> found = names_.Find(kind, name);
    if (!found.ok()) return Fail(std::string(found.status().message()));
    id = *std::move(found);
    return true;
  }

  size_t PastSpaces(size_t at) const {
    while (const size_t bytes = LeadingSpace(line_.substr(at))) at += bytes;
    return at;
  }
  bool Precedes(char sign) const {
    return line_.substr(PastSpaces(at_)).starts_with(sign);
  }
  void StartToken() { token_ = at_ = PastSpaces(at_); }
  bool Take(char sign) {
    StartToken();
    if (!Precedes(sign)) return false;
    ++at_;
    return true;
  }
  bool AtEnd() {
    StartToken();
    return at_ == line_.size();
  }
  bool AtLaneEnd() { return AtEnd() || Precedes('/') || Precedes('@'); }

  // The fault lies at the last token that was started.
  bool Fail(std::string cause) {
    fault_ = std::move(cause);
    return false;
  }
  bool FailPast(int limit, const char* things) {
    return Fail(absl::StrCat("a deck holds at most ", limit, " ", things));
  }

  const std::string_view line_;
  const catalog::Catalog& catalog_;
  const Names names_;
  size_t at_ = 0;
  size_t token_ = 0;
  int placements_ = 0;
  std::string fault_;
};

}  // namespace

absl::StatusOr<v1::Deck> ParseDeckLine(std::string_view line,
                                       const catalog::Catalog& catalog,
                                       size_t* fault_at) {
  LineParser parser(line, catalog);
  v1::Deck deck;
  if (parser.Deck(deck)) return deck;
  if (fault_at != nullptr) *fault_at = parser.fault_at();
  return absl::InvalidArgumentError(parser.fault());
}

}  // namespace lanesim::explain
