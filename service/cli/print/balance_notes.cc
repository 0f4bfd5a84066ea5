#include "service/cli/print/balance_notes.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/substitute.h"
#include "service/cli/print/balance_words.h"
#include "service/cli/print/markdown.h"
#include "service/cli/print/patch_notes.h"
#include "sim/base/text/format.h"
#include "sim/catalog/key.h"
#include "sim/catalog/pattern.h"
#include "sim/catalog/terms.h"
#include "sim/describe/diff.h"
#include "sim/describe/korean_terms.h"
#include "sim/describe/phrases.h"

namespace lanesim::cli {
namespace {

constexpr int kPurposesInNotes = 2;

struct GroupWords {
  std::string_view key;
  const char* english;
  const char* korean;
};

constexpr auto kGroupWords = std::to_array<GroupWords>({
    {"all.hp", "All HP", "모든 체력"},
    {"all.attack", "All attack", "모든 공격력"},
    {"all.damage", "All damage of abilities and statuses",
     "능력과 상태의 모든 피해량"},
    {"all.healing", "All healing and shields", "모든 회복량과 보호막"},
});
static_assert(kGroupWords.size() == catalog::kNumberGroups.size());

class NotesWriter {
 public:
  NotesWriter(const catalog::Catalog& before, const catalog::Catalog& after,
              bool korean)
      : before_(before),
        after_(after),
        korean_(korean),
        notes_(describe::Diff(before.proto(), after.proto(), korean)) {
    for (const describe::PatchNote& note : notes_) {
      for (const describe::Change& change : note.changes)
        changes_[change.key] = &change;
    }
  }

  std::string Write(const v1::BalanceReport& report) const {
    std::string text = Say("# Balance patch\n\n", "# 밸런스 패치\n\n");
    if (notes_.empty())
      return text + Say("Nothing changes.\n", "바뀌는 내용이 없습니다.\n");
    text += absl::Substitute(Say("Catalog $0 → $1.\n", "카탈로그 $0 → $1.\n"),
                             before_.version(), after_.version());
    if (!report.edits().empty())
      text +=
          Say("\n## What changes, and why\n\n", "\n## 변경 내용과 이유\n\n");
    for (const bool scalings : {true, false}) {
      for (const v1::BalanceEdit& edit : report.edits()) {
        if (IsScaling(edit) != scalings) continue;
        absl::StrAppend(&text, "- ", scalings ? Scaling(edit) : OwnEdit(edit),
                        "\n", Purposes(edit));
      }
    }
    return absl::StrCat(text,
                        Say("\n## Every change\n", "\n## 전체 변경 목록\n"),
                        PatchNoteSections(notes_, "###", korean_));
  }

 private:
  const char* Say(const char* english, const char* korean) const {
    return korean_ ? korean : english;
  }

  catalog::Path PathOfKey(const std::string& key) const {
    return catalog::ParseKey(before_.proto(), key,
                             catalog::KeyTarget::kAnything)
        .value_or(catalog::Path());
  }

  // Returns a line such as "attack: 150 → 140 (-6.7%)".
  static std::string NumberLine(const describe::Change& change) {
    return absl::StrCat(MarkdownText(change.label), " ", change.before, " → ",
                        change.after, PercentSuffix(change));
  }

  // Names the numbers that a pattern reaches, of which `number` is one.
  std::string PatternWords(const std::string& number) const {
    const catalog::Path path = PathOfKey(number);
    const auto change = changes_.find(number);
    if (path.empty() || change == changes_.end()) return number;
    const std::string list(path.front().field->name());
    const std::string field(path.back().field->name());
    const bool of_abilities = path[1].field->name() == "abilities";
    if (korean_) {
      return absl::StrCat("모든 ", describe::in_korean::FieldWord(list),
                          of_abilities ? " 능력의 " : "의 ",
                          describe::in_korean::FieldWord(*path.back().field));
    }
    // The label may open with one ability's id and one effect's position.
    std::string label = change->second->label;
    if (of_abilities) label.erase(0, label.find(", ") + 2);
    label.erase(0, label.find_last_of("0123456789") + 1);
    return absl::StrCat(
        describe::Capitalized(label.substr(label.find_first_not_of(' '))),
        catalog::QuantityOf(field) == catalog::Quantity::kPercent ? " (%)" : "",
        of_abilities ? " in the abilities of all " : " of all ", list);
  }

  std::string Scaling(const v1::BalanceEdit& edit) const {
    const std::vector<std::string> halves =
        absl::StrSplit(edit.settings(0), "*=");
    const auto* const group =
        std::ranges::find(kGroupWords, halves[0], &GroupWords::key);
    std::string title = halves[0];
    if (group != kGroupWords.end()) {
      title = Say(group->english, group->korean);
    } else if (!edit.numbers().empty()) {
      title = PatternWords(edit.numbers(0).key());
    }
    const int held = edit.settings_size() - 1;
    return absl::StrCat(
        "**", MarkdownText(title), "**: ×", halves[1],
        korean_
            ? absl::StrCat(" (수치 ", edit.numbers_size(), "개)")
            : absl::StrCat(
                  " (", text::FormatCount(edit.numbers_size(), "number"), ")"),
        held == 0 ? ""
                  : absl::Substitute(
                        Say(", with $0 held to a limit", ", 예외 $0개"), held));
  }

  // The numbers are those that players will see, after all the edits.
  std::string OwnEdit(const v1::BalanceEdit& edit) const {
    std::vector<std::string> lines;
    for (const v1::NumberChange& number : edit.numbers()) {
      const auto change = changes_.find(number.key());
      if (change == changes_.end()) continue;
      std::string& line = lines.emplace_back(NumberLine(*change->second));
      if (catalog::NumberAt(after_.proto(), PathOfKey(number.key())) !=
          number.after())
        line += Say(", with the scaling above", ", 위의 배율 포함");
    }
    if (lines.empty())
      lines.emplace_back(Say("keeps its old value", "기존 수치 유지"));
    return absl::StrCat("**",
                        edit.has_entry()
                            ? MarkdownText(SubjectWords(edit.entry(), korean_))
                            : Say("The rules of runs", "런 규칙"),
                        "**: ", absl::StrJoin(lines, "; "));
  }

  std::string Purposes(const v1::BalanceEdit& edit) const {
    std::string text;
    for (int i = 0; i < std::min(edit.purposes_size(), kPurposesInNotes); ++i) {
      const v1::EditPurpose& purpose = edit.purposes(i);
      const std::string& metric = purpose.figure().metric();
      absl::SubstituteAndAppend(
          &text,
          Say("  - This takes $0 from $1 to $2.\n",
              "  - $0: 이 변경이 없으면 $1, 있으면 $2.\n"),
          MarkdownText(FigureWords(purpose.figure(), korean_)),
          FigureValue(metric, purpose.without_edit(), korean_),
          FigureValue(metric, purpose.with_edit(), korean_));
    }
    return text;
  }

  const catalog::Catalog& before_;
  const catalog::Catalog& after_;
  const bool korean_;
  const std::vector<describe::PatchNote> notes_;
  // The changes of `notes_`, by their keys.
  std::map<std::string, const describe::Change*> changes_;
};

}  // namespace

std::string BalanceNotes(const v1::BalanceReport& report,
                         const catalog::Catalog& before,
                         const catalog::Catalog& after, bool korean) {
  return NotesWriter(before, after, korean).Write(report);
}

}  // namespace lanesim::cli
