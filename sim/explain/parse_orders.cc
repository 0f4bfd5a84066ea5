#include "sim/explain/parse_orders.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "sim/engine/limits.h"
#include "sim/explain/notation.h"
#include "sim/text/quote.h"
#include "sim/text/suggest.h"

namespace lanesim::explain {
namespace {

constexpr char kOrderForm[] =
    "an order reads NAME(front at=500) or NAME(front hp<=50%)";

// What stands in an order's brackets. Each step returns whether it succeeded.
class TermsParser {
 public:
  TermsParser(LineScanner& in, v1::DeckOrder& order) : in_(in), order_(order) {}

  bool Terms() {
    in_.Take('(');
    while (!in_.Take(')')) {
      if (!Term()) return false;
      in_.Take(',');
    }
    if (order_.lane() == v1::LANE_UNSPECIFIED) {
      return in_.Fail("the order needs a lane: front, mid or back");
    }
    order_.set_at_ms(time_.value.value_or(0));
    return time_.value.has_value() || order_.when() != v1::WHEN_UNSPECIFIED ||
           in_.Fail(
               "the order needs a time in milliseconds, as at=500, or a "
               "condition: hp<=50%, allies<=1 or enemies>=2");
  }

 private:
  bool Term() {
    const std::string word = in_.Word();
    if (word.empty()) return in_.Fail(kOrderForm);
    if (word == time_.key) return Signs("=", "at=500") && in_.Number(time_);
    v1::Lane lane = v1::LANE_UNSPECIFIED;
    v1::Lane_Parse("LANE_" + absl::AsciiStrToUpper(word), &lane);
    if (lane != v1::LANE_UNSPECIFIED) return Lane(lane);
    std::vector<std::string_view> known = {"front", "mid", "back", time_.key};
    for (const WhenForm& form : kWhenForms) {
      if (word == form.key) return Condition(form);
      known.emplace_back(form.key);
    }
    const std::string advice = text::DidYouMean(word, known);
    return in_.Fail(
        absl::StrCat("unknown word ", text::Quote(word),
                     advice.empty() ? absl::StrCat("; ", kOrderForm) : advice));
  }

  bool Lane(v1::Lane lane) {
    if (order_.lane() != v1::LANE_UNSPECIFIED) {
      return in_.Fail("an order is for one lane");
    }
    order_.set_lane(lane);
    return true;
  }

  bool Condition(const WhenForm& form) {
    if (order_.when() != v1::WHEN_UNSPECIFIED) {
      return in_.Fail("an order has at most one condition");
    }
    const bool is_percent = form.when == v1::WHEN_ALLY_HURT;
    NumberSlot threshold = {form.key, is_percent ? 1 : 0,
                            is_percent ? 100 : engine::kMaxFielded};
    const std::string example =
        absl::StrCat(form.key, form.signs, is_percent ? "50%" : "2");
    if (!Signs(form.signs, example) || !in_.Number(threshold)) return false;
    if (is_percent) in_.Take('%');
    order_.set_when(form.when);
    order_.set_threshold(threshold.value.value_or(0));
    return true;
  }

  bool Signs(std::string_view signs, const std::string& example) {
    for (const char sign : signs) {
      if (in_.Take(sign)) continue;
      return in_.Fail("expected " + text::Quote(signs) + ", as in " + example);
    }
    return true;
  }

  LineScanner& in_;
  v1::DeckOrder& order_;
  NumberSlot time_ = {"at", engine::kOrderLookMs, engine::kMaxTimeMs};
};

}  // namespace

bool ParseOrders(LineScanner& in, const v1::Catalog& catalog, v1::Deck& deck) {
  while (!in.AtEnd()) {
    if (in.Precedes('@') || in.Precedes('/')) {
      return in.Fail("orders come last, after the lanes and the artifacts");
    }
    if (catalog.orders().empty()) return in.Fail("the catalog has no orders");
    if (deck.orders_size() == engine::kMaxOrders) {
      return in.FailPast(engine::kMaxOrders, "orders");
    }
    v1::DeckOrder& order = *deck.add_orders();
    std::string_view name;
    if (!in.Name(kAfterName, name)) return false;
    if (!name.empty() && !in.Precedes('(')) return in.Fail(kOrderForm);
    if (!in.Id(v1::ENTRY_KIND_ORDER, name, *order.mutable_order()) ||
        !TermsParser(in, order).Terms()) {
      return false;
    }
    if (!in.Take(',')) in.Take(';');
  }
  return true;
}

}  // namespace lanesim::explain
