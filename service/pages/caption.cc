#include "service/pages/caption.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"

namespace lanesim::pages {
namespace {

// The result is safe between tags, and in an attribute in double quotes.
std::string HtmlText(const std::string& text) {
  return absl::StrReplaceAll(
      text, {{"&", "&amp;"}, {"<", "&lt;"}, {"\"", "&quot;"}, {"{", "&#123;"}});
}

std::string BattleMarkup(const Caption::Battle& battle) {
  if (battle.address.empty())
    return R"(<b aria-current="page">)" + HtmlText(battle.label) + "</b>";
  return absl::Substitute(R"(<a href="$0">$1</a>)", HtmlText(battle.address),
                          HtmlText(battle.label));
}

// replay/marks.js reads the marks back from these attributes.
std::string MarkMarkup(const Caption::Mark& mark) {
  return absl::Substitute(
      R"(<bdi class="entry marked" data-kind="$0" data-id="$1">$2</bdi>)",
      HtmlText(mark.kind), HtmlText(mark.id), HtmlText(mark.name));
}

}  // namespace

std::string CaptionMarkup(const Caption& caption, bool korean) {
  std::string battles;
  for (const Caption::Battle& battle : caption.battles)
    battles += BattleMarkup(battle);
  std::string marks;
  for (const Caption::Mark& mark : caption.marks) marks += MarkMarkup(mark);
  if (!marks.empty()) {
    marks = absl::StrCat(R"(<p id="marks">)",
                         korean ? "A 진영에서 볼 것" : "Watch on side A", marks,
                         "</p>");
  }
  return absl::Substitute(
      R"(<section id="caption" class="panel"><h1>$0</h1>)"
      R"(<a id="to-report" href="$1">← $2</a>)"
      R"(<nav id="battles" aria-label="$3">$4</nav>$5</section>)",
      HtmlText(caption.finding), HtmlText(caption.report_address),
      korean ? "보고서로 돌아가기" : "Back to the report",
      korean ? "근거가 되는 전투" : "The finding's battles", battles, marks);
}

}  // namespace lanesim::pages
