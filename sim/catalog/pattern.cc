#include "sim/catalog/pattern.h"

#include <algorithm>
#include <span>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/catalog/advice.h"

namespace lanesim::catalog {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

// Returns the group of the effect's amount, and of the amount of its scaling.
std::string_view GroupOfAmount(const v1::Effect& effect) {
  if (effect.action() == v1::ACTION_DAMAGE) return "all.damage";
  return effect.action() == v1::ACTION_HEAL ||
                 effect.action() == v1::ACTION_SHIELD
             ? "all.healing"
             : "";
}

// Returns the group of the number at `path`, or "" if it is in none.
std::string_view GroupOf(const v1::Catalog& catalog, Path path) {
  const std::string name(path.back().field->name());
  if (name == "hp" || name == "free_hp" || name == "point_hp") return "all.hp";
  if (name == "attack" || name == "point_attack") return "all.attack";
  if (name == "damage") return "all.damage";
  if (name == "heal") return "all.healing";
  if (path.back().field->containing_type() == v1::Scaling::descriptor())
    path.pop_back();
  const Message& parent = Parent(catalog, path);
  if (name == "amount" && parent.GetDescriptor() == v1::Effect::descriptor())
    return GroupOfAmount(static_cast<const v1::Effect&>(parent));
  return name == "at_least" &&
                 static_cast<const v1::Condition&>(parent).has_total_hp()
             ? "all.hp"
             : "";
}

absl::StatusOr<std::vector<Path>> ExpandGroup(const v1::Catalog& catalog,
                                              const std::string& group) {
  if (std::ranges::count(kNumberGroups, group) == 0) {
    return absl::InvalidArgumentError(
        "there is no group " + text::Quote(group) +
        text::DidYouMeanOrChoices(group, kNumberGroups));
  }
  std::vector<Path> paths;
  fiber::PauseCounter pause(64);
  ForEachNumber(catalog, [&](const Path& path) {
    pause.Step();
    if (GroupOf(catalog, path) == group) paths.push_back(path);
  });
  return paths;
}

// Returns whether `name` fits `word`, in which each * stands for any text.
bool FitsWord(absl::string_view word, absl::string_view name) {
  const std::vector<absl::string_view> parts = absl::StrSplit(word, '*');
  if (parts.size() == 1) return word == name;
  if (!absl::ConsumePrefix(&name, parts.front()) ||
      !absl::ConsumeSuffix(&name, parts.back()))
    return false;
  for (const absl::string_view part :
       std::span(parts).subspan(1, parts.size() - 2)) {
    const size_t at = name.find(part);
    if (at == absl::string_view::npos) return false;
    name.remove_prefix(at + part.size());
  }
  return true;
}

// Follows the words of a pattern down every branch that fits them.
class PatternWalker {
 public:
  using Words = std::span<const std::string>;

  PatternWalker(const v1::Catalog& catalog, KeyTarget target)
      : catalog_(catalog), target_(target) {}

  // Walks on from `start`, which is empty for the catalog itself.
  absl::StatusOr<std::vector<Path>> Walk(Path start, Words words) && {
    path_ = std::move(start);
    RETURN_IF_ERROR(path_.empty() ? EnterMessage(catalog_, words)
                                  : Continue(Parent(catalog_, path_), words));
    return std::move(found_);
  }

 private:
  // The path ends at a field of `parent`, or at an element of one.
  absl::Status Continue(const Message& parent, Words words) {
    pause_.Step();
    const Step step = path_.back();
    const bool is_list =
        step.field->is_repeated() && step.index == Step::kWhole;
    if (words.empty()) {
      if (target_ == KeyTarget::kAnything ||
          (!is_list &&
           step.field->cpp_type() == FieldDescriptor::CPPTYPE_INT32))
        found_.push_back(path_);
      return absl::OkStatus();
    }
    if (is_list) return EnterList(parent, words);
    if (step.field->message_type() == nullptr) return absl::OkStatus();
    return EnterMessage(MessageAt(parent, step), words);
  }

  absl::Status EnterList(const Message& parent, Words words) {
    const FieldDescriptor* list = path_.back().field;
    const std::vector<std::string_view> ids = ElementIds(parent, *list);
    const absl::string_view word =
        absl::StripSuffix(absl::StripPrefix(words.front(), "["), "]");
    for (int i = 0; HasValueAt(parent, {list, i}); ++i) {
      pause_.Step();
      if (word != "*" && word != absl::StrCat(i) &&
          (ids.empty() || !FitsWord(word, std::string(ids[i]))))
        continue;
      path_.back().index = i;
      RETURN_IF_ERROR(Continue(parent, words.subspan(1)));
    }
    return absl::OkStatus();
  }

  absl::Status EnterMessage(const Message& message, Words words) {
    const std::string& word = words.front();
    const auto& type = *message.GetDescriptor();
    const bool is_wild = absl::StrContains(word, '*');
    std::vector<std::string_view> names;
    for (int i = 0; i < type.field_count(); ++i) {
      const FieldDescriptor& field = *type.field(i);
      names.emplace_back(field.name());
      if (!FitsWord(word, field.name())) continue;
      if (!HasValueAt(message, {&field}) && (is_wild || !CountsAtZero(field)))
        continue;
      path_.push_back({&field});
      wild_fields_ += is_wild ? 1 : 0;
      RETURN_IF_ERROR(Continue(message, words.subspan(1)));
      wild_fields_ -= is_wild ? 1 : 0;
      path_.pop_back();
    }
    // Under a wild field lie messages of several types, and only some need have
    // the field.
    if (is_wild || wild_fields_ > 0 || std::ranges::count(names, word) > 0)
      return absl::OkStatus();
    const std::string key = KeyOfColumn(type, word);
    return absl::InvalidArgumentError(absl::StrCat(
        FormatKey(catalog_, path_), " has no field ", text::Quote(word),
        key.empty() ? text::DidYouMean(word, names)
                    : text::DidYouMean(key, {key})));
  }

  // Returns whether a field that is not set is simply 0. The fields of an
  // ability, an effect or a condition depend on its kind, so there it is
  // absent.
  static bool CountsAtZero(const FieldDescriptor& field) {
    const auto* type = field.containing_type();
    return !field.has_presence() && type != v1::Ability::descriptor() &&
           type != v1::Effect::descriptor() &&
           type != v1::Condition::descriptor() &&
           type != v1::Tick::descriptor();
  }

  const v1::Catalog& catalog_;
  const KeyTarget target_;
  Path path_;
  // How many fields of the path a wildcard chose.
  int wild_fields_ = 0;
  std::vector<Path> found_;
  fiber::PauseCounter pause_{64};
};

absl::StatusOr<std::vector<Path>> ExpandWildcards(const v1::Catalog& catalog,
                                                  const std::string& key,
                                                  KeyTarget target) {
  const std::vector<std::string> words =
      absl::StrSplit(absl::StrReplaceAll(key, {{"[", ".["}}), '.');
  const auto wild = std::ranges::find_if(words, [](const std::string& word) {
    return absl::StrContains(word, '*');
  });
  // The words before the first wildcard are a plain key, and may hold names.
  Path start;
  if (wild != words.begin()) {
    const std::string plain = absl::StrReplaceAll(
        absl::StrJoin(words.begin(), wild, "."), {{".[", "["}});
    ASSIGN_OR_RETURN(start, ParseKey(catalog, plain, KeyTarget::kAnything));
  }
  return PatternWalker(catalog, target)
      .Walk(std::move(start), {wild, words.end()});
}

}  // namespace

bool IsGroup(const std::string& key) {
  return absl::StartsWithIgnoreCase(absl::StripAsciiWhitespace(key), "all.");
}

bool IsPattern(const std::string& key) {
  return IsGroup(key) || absl::StrContains(key, '*');
}

absl::StatusOr<std::vector<Path>> ExpandKey(const v1::Catalog& catalog,
                                            const std::string& key,
                                            KeyTarget target) {
  if (!IsPattern(key)) {
    ASSIGN_OR_RETURN(Path path, ParseKey(catalog, key, target));
    return std::vector<Path>{std::move(path)};
  }
  const std::string pattern =
      absl::AsciiStrToLower(absl::StripAsciiWhitespace(key));
  ASSIGN_OR_RETURN(std::vector<Path> paths,
                   IsGroup(pattern)
                       ? ExpandGroup(catalog, pattern)
                       : ExpandWildcards(catalog, pattern, target));
  if (!paths.empty()) return paths;
  return absl::InvalidArgumentError(text::Quote(pattern) +
                                    (target == KeyTarget::kNumber
                                         ? " matches no number"
                                         : " matches nothing"));
}

}  // namespace lanesim::catalog
