// Writes a batch's JSON directly, because protobuf's printer needs the whole
// response in memory, and takes far longer to print a battle than the engine
// takes to play it. A test checks that both printers give the same JSON.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/batch_printer.h"
#include "service/cli/print/message_json.h"
#include "sim/base/json/json_writer.h"
#include "sim/base/text/fault_message.h"
#include "sim/batch/sink.h"
#include "sim/engine/result.h"

namespace lanesim::cli {
namespace {

std::string_view JsonName(engine::Outcome outcome) {
  switch (outcome) {
    case engine::Outcome::kAWins:
      return "OUTCOME_A_WINS";
    case engine::Outcome::kBWins:
      return "OUTCOME_B_WINS";
    case engine::Outcome::kDraw:
      break;
  }
  return "OUTCOME_DRAW";
}

std::string_view JsonName(engine::EndReason reason) {
  return reason == engine::EndReason::kElimination ? "END_REASON_ELIMINATION"
                                                   : "END_REASON_TIME_LIMIT";
}

// A matchup's `battles` are printed before its totals, since the totals are
// known only after the battles.
class JsonPrinter final : public BatchPrinter {
 public:
  explicit JsonPrinter(WriteFunction writer)
      : BatchPrinter(std::move(writer)) {}

  void Begin(const std::string& catalog_version, uint32_t rules_version,
             const std::string& base_catalog_version) override {
    out() << R"({"catalog_version":)" << JsonString(catalog_version)
          << R"(,"rules_version":)" << rules_version
          << R"(,"base_catalog_version":)" << JsonString(base_catalog_version)
          << R"(,"results":[)";
  }

  void OnReplay(std::string_view serialized) override { replay_ = serialized; }

  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& units) override {
    if (in_matchup_) {
      out() << ",";
    } else {
      OpenMatchup();
    }
    out() << R"({"outcome":")" << JsonName(result.outcome)
          << R"(","end_reason":")" << JsonName(result.end_reason)
          << R"(","duration_ms":)" << result.duration_ms << R"(,"side_a":)";
    PrintSide(result, units, engine::kSideA);
    out() << R"(,"side_b":)";
    PrintSide(result, units, engine::kSideB);
    if (!replay_.empty()) PrintReplay(std::exchange(replay_, {}));
    out() << "}";
  }

  void OnMatchup(const batch::Totals& totals) override {
    CloseBattles(totals);
    out() << "}";
  }

  absl::Status End() override { return (out() << "\n]}\n").Flush(); }

 private:
  void PrintError(const absl::Status& error) override {
    CloseBattles({});
    v1::MatchupError message;
    message.set_code(error.raw_code());
    text::WriteFault(error, message);
    out() << R"(,"error":)";
    json::WriteJson(message, [this](std::string_view json) { out() << json; });
    out() << "}";
  }

  void OpenMatchup() {
    if (any_matchup_) out() << ",";
    out() << "\n" << R"({"battles":[)";
    any_matchup_ = true;
    in_matchup_ = true;
  }

  void CloseBattles(const batch::Totals& totals) {
    if (!in_matchup_) OpenMatchup();
    in_matchup_ = false;
    out() << R"(],"wins_a":)" << totals.wins_a << R"(,"wins_b":)"
          << totals.wins_b << R"(,"draws":)" << totals.draws
          << R"(,"total_duration_ms":")" << totals.duration_ms << R"(")";
  }

  void PrintSide(const engine::BattleResult& result,
                 const batch::UnitResults& units, int side) {
    out() << R"({"hp":")" << result.hp[side] << R"(","units":[)";
    for (const engine::UnitResult& unit : units[side]) {
      if (&unit != units[side].data()) out() << ",";
      out() << R"({"hp":)" << unit.hp << R"(,"attacks":)" << unit.attacks
            << R"(,"damage_dealt":")" << unit.damage_dealt << R"("})";
    }
    out() << "]}";
  }

  void PrintReplay(std::string_view serialized) {
    v1::Replay replay;
    replay.ParseFromArray(serialized.data(),
                          static_cast<int>(serialized.size()));
    out() << R"(,"replay":)";
    json::WriteJson(replay, [this](std::string_view json) { out() << json; });
  }

  // The serialized replay of the battle that comes next.
  std::string_view replay_;
  bool any_matchup_ = false;
  bool in_matchup_ = false;
};

}  // namespace

std::unique_ptr<BatchPrinter> MakeJsonPrinter(WriteFunction writer) {
  return std::make_unique<JsonPrinter>(std::move(writer));
}

}  // namespace lanesim::cli
