#include "tests/sim/run/test_run.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/load.h"
#include "sim/decks/notation_parser.h"
#include "sim/run/holdings.h"
#include "sim/run/hours.h"

namespace lanesim::run {

std::shared_ptr<const Rulebook> RulesWith(
    const std::vector<std::string>& settings) {
  return Rulebook::Create(catalog::Load("", settings).value()).value();
}

const Rulebook& BuiltInRules() {
  static const auto* const kRules =
      new std::shared_ptr<const Rulebook>(RulesWith());
  return **kRules;
}

v1::Deck DeckOf(const std::string& line) {
  static auto* const kParsed = new std::map<std::string, v1::Deck>();
  const auto [found, is_new] = kParsed->try_emplace(line);
  if (is_new)
    found->second = decks::ParseDeckLine(line, *catalog::BuiltIn()).value();
  return found->second;
}

bool IsAbout(int count, int total, double pct) {
  const double chance = pct / 100;
  return total > 500 && std::abs(count - chance * total) <=
                            4 * std::sqrt(total * chance * (1 - chance));
}

TestRun::TestRun(uint64_t seed, int day, int hour, const std::string& line,
                 const Rulebook& rulebook)
    : rules(rulebook) {
  state.set_format_version(kRunFormat);
  state.set_seed(seed);
  view().set_day(day);
  view().set_hour(hour);
  view().set_level(1);
  view().set_lives(3);
  *view().mutable_deck() = DeckOf(line);
  EventCollector collector(events);
  Turn turn = {rules, state, view(), &collector, nullptr};
  BeginHour(turn);
}

void TestRun::Do(const v1::RunChoice& choice, std::span<const Ghost> ghosts) {
  events.Clear();
  EventCollector collector(events);
  EXPECT_EQ(Apply(rules, choice, ghosts, state, {&collector}),
            absl::OkStatus());
}

void TestRun::Give(v1::Ware ware, const std::string& id) {
  Turn turn = {rules, state, view(), nullptr, nullptr};
  Gain(turn, ware, id, v1::RUN_EVENT_SOURCE_EVENT);
}

void TestRun::Meet(const std::string& line) {
  const v1::Deck deck = DeckOf(line);
  Do(Choice(v1::MOVE_FIGHT_GHOST),
     std::array{Ghost{&deck, view().day(), view().wins()}});
}

std::vector<v1::RunEvent> TestRun::Events(const std::string& kind,
                                          const std::string& source) const {
  std::vector<v1::RunEvent> found;
  std::ranges::copy_if(
      events, std::back_inserter(found), [&](const v1::RunEvent& event) {
        return event.kind() == kind && event.source() == source;
      });
  return found;
}

}  // namespace lanesim::run
