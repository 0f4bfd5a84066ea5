#include "sim/catalog/spelling.h"

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/unicode.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

std::string FoldedTag(const std::string& tag) {
  std::string folded = text::FoldCase(tag);
  absl::StripAsciiWhitespace(&folded);
  return folded;
}

// Normalizes all text in `message` to NFC, and collects the tags of its
// filters.
void ComposeAll(Message& message, std::vector<std::string*>& filter_tags) {
  const auto& reflection = *message.GetReflection();
  for (const FieldDescriptor* field : Node(message).SetFields()) {
    const bool is_text = field->cpp_type() == FieldDescriptor::CPPTYPE_STRING;
    if (!is_text && field->message_type() == nullptr) continue;
    if (field->is_repeated()) {
      for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
        if (is_text) {
          reflection.SetRepeatedString(
              &message, field, i,
              text::ToNfc(reflection.GetRepeatedString(message, field, i)));
        } else {
          ComposeAll(*reflection.MutableRepeatedMessage(&message, field, i),
                     filter_tags);
        }
      }
    } else if (is_text) {
      reflection.SetString(&message, field,
                           text::ToNfc(reflection.GetString(message, field)));
    } else {
      ComposeAll(*reflection.MutableMessage(&message, field), filter_tags);
    }
  }
  if (message.GetDescriptor() != v1::Filter::descriptor()) return;
  auto& filter = static_cast<v1::Filter&>(message);
  if (!filter.tag().empty()) filter_tags.push_back(filter.mutable_tag());
}

// The entries that hold one spelling of a tag, and the filters that seek it.
struct Uses {
  bool Matches() const { return !holders.empty() && !filters.empty(); }

  std::vector<std::string*> holders;
  std::vector<std::string*> filters;
};

// Maps each spelling of one tag to its uses.
using Spellings = std::map<std::string, Uses>;

// Groups the tags by their folded form.
std::map<std::string, Spellings> GroupSpellings(
    const std::vector<std::string*>& holders,
    const std::vector<std::string*>& filters = {}) {
  std::map<std::string, Spellings> words;
  for (std::string* word : holders)
    words[FoldedTag(*word)][*word].holders.push_back(word);
  for (std::string* word : filters)
    words[FoldedTag(*word)][*word].filters.push_back(word);
  return words;
}

// Replaces each spelling that units and filters do not share by the best one: a
// shared one, or else the one in lower case, or else the most used. The order
// of the entries plays no part, since it must not change the version.
void Respell(const std::string& folded, const Spellings& spellings) {
  const auto best =
      std::ranges::max_element(spellings, {}, [&](const auto& each) {
        return std::tuple(each.second.Matches(), each.first == folded,
                          each.second.holders.size());
      });
  for (const auto& [spelling, uses] : spellings) {
    if (uses.Matches()) continue;
    for (std::string* word : uses.holders) *word = best->first;
    for (std::string* word : uses.filters) *word = best->first;
  }
}

template <typename Entries>
std::vector<std::string*> TagsOf(Entries& entries) {
  std::vector<std::string*> tags;
  for (auto& entry : entries) {
    for (std::string& tag : *entry.mutable_tags()) tags.push_back(&tag);
  }
  return tags;
}

bool JoinsUnitsAndFilters(const Spellings& spellings) {
  bool held = false;
  bool sought = false;
  for (const auto& [spelling, uses] : spellings) {
    held = held || !uses.holders.empty();
    sought = sought || !uses.filters.empty();
  }
  return held && sought;
}

}  // namespace

void UnifySpelling(v1::Catalog& catalog) {
  std::vector<std::string*> filter_tags;
  ComposeAll(catalog, filter_tags);
  for (const auto& [folded, spellings] :
       GroupSpellings(TagsOf(*catalog.mutable_units()), filter_tags)) {
    if (JoinsUnitsAndFilters(spellings)) Respell(folded, spellings);
  }
  for (const auto& [folded, spellings] :
       GroupSpellings(TagsOf(*catalog.mutable_perks()))) {
    Respell(folded, spellings);
  }
}

std::vector<std::string> SpellingWarnings(const v1::Catalog& catalog) {
  std::vector<std::string> warnings;
  // This maps each folded tag to the first spelling that was seen.
  std::map<std::string, std::string> met;
  for (const v1::Unit& unit : catalog.units()) {
    for (const std::string& tag : unit.tags()) {
      const std::string& first =
          met.try_emplace(FoldedTag(tag), tag).first->second;
      if (first == tag) continue;
      warnings.push_back(
          absl::StrCat("units.", unit.id(), ".tags: ", text::Quote(tag),
                       " and ", text::Quote(first),
                       " are two tags; spell them alike to make them one"));
    }
  }
  return warnings;
}

}  // namespace lanesim::catalog
