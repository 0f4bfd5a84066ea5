#include "sim/decks/notation_orders.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/decks/notation_writer.h"
#include "sim/engine/limits.h"

namespace lanesim::decks {
namespace {

constexpr char kOrderForm[] =
    "an order reads NAME(front at=500) or NAME(front hp<=50%)";

// Parses the terms in an order's brackets. Each method returns whether it
// succeeded.
class OrderTermsParser {
 public:
  OrderTermsParser(NotationScanner& in, v1::DeckOrder& order)
      : in_(in), order_(order) {}

  bool Terms() {
    in_.Consume('(');
    while (!in_.Consume(')')) {
      if (!Term()) return false;
      in_.Consume(',');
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
    for (const ConditionSyntax& form : kConditionSyntaxes) {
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

  bool Condition(const ConditionSyntax& form) {
    if (order_.when() != v1::WHEN_UNSPECIFIED) {
      return in_.Fail("an order has at most one condition");
    }
    const bool is_percent = form.when == v1::WHEN_ALLY_HURT;
    NumberField threshold = {form.key, is_percent ? 1 : 0,
                             is_percent ? 100 : engine::kMaxFielded};
    const std::string example =
        absl::StrCat(form.key, form.signs, is_percent ? "50%" : "2");
    if (!Signs(form.signs, example) || !in_.Number(threshold)) return false;
    if (is_percent) in_.Consume('%');
    order_.set_when(form.when);
    order_.set_threshold(threshold.value.value_or(0));
    return true;
  }

  bool Signs(std::string_view signs, const std::string& example) {
    for (const char sign : signs) {
      if (in_.Consume(sign)) continue;
      return in_.Fail("expected " + text::Quote(signs) + ", as in " + example);
    }
    return true;
  }

  NotationScanner& in_;
  v1::DeckOrder& order_;
  NumberField time_ = {"at", engine::kOrderLookMs, engine::kMaxTimeMs};
};

}  // namespace

bool ParseOrders(NotationScanner& in, const v1::Catalog& catalog,
                 v1::Deck& deck) {
  while (!in.AtEnd()) {
    if (in.NextIs('@') || in.NextIs('/')) {
      return in.Fail("orders come last, after the lanes and the artifacts");
    }
    if (catalog.orders().empty()) return in.Fail("the catalog has no orders");
    if (deck.orders_size() == engine::kMaxOrders) {
      return in.FailOverLimit(engine::kMaxOrders, "orders");
    }
    v1::DeckOrder& order = *deck.add_orders();
    std::string_view name;
    if (!in.Name(kNameTerminators, name)) return false;
    if (!name.empty() && !in.NextIs('(')) return in.Fail(kOrderForm);
    if (!in.Id(v1::ENTRY_KIND_ORDER, name, *order.mutable_order()) ||
        !OrderTermsParser(in, order).Terms()) {
      return false;
    }
    if (!in.Consume(',')) in.Consume(';');
  }
  return true;
}

}  // namespace lanesim::decks
