#include "sim/catalog/advice.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/text/suggest.h"

namespace lanesim::catalog {
namespace {

// Each pair is a word that designers use, and the schema's word for the same.
constexpr auto kSynonyms =
    std::to_array<std::pair<std::string_view, std::string_view>>({
        {"add_energy", "give_energy"},
        {"gain_energy", "give_energy"},
        {"grant_energy", "give_energy"},
        {"regain_energy", "give_energy"},
        {"restore_energy", "give_energy"},
        {"burn_energy", "drain_energy"},
        {"lose_energy", "drain_energy"},
        {"mana_burn", "drain_energy"},
        {"silence", "delay_skills"},
        {"stun", "stop_time"},
        {"adjacent", "neighbors"},
        {"lowest_hp_ally", "weakest_ally"},
        {"strongest_enemy", "highest_attack_enemy"},
        {"weakest_enemy", "lowest_hp_enemy"},
    });

// Returns the text in lower case, with an underscore for each space.
std::string AsSchemaWord(std::string_view text) {
  std::string word(text);
  absl::AsciiStrToLower(&word);
  std::ranges::replace(word, ' ', '_');
  return word;
}

// Returns whether `text` is the enum value `word`, with or without a prefix.
bool SpellsValue(std::string_view text, std::string_view word) {
  const std::string whole = AsSchemaWord(text);
  return whole == word || whole.substr(whole.find('_') + 1) == word;
}

}  // namespace

std::string SuggestValue(std::string_view word,
                         absl::Span<const std::string_view> values) {
  for (const auto& [synonym, meant] : kSynonyms) {
    if (!SpellsValue(word, synonym)) continue;
    for (const std::string_view value : values) {
      if (SpellsValue(value, meant)) return text::DidYouMean(value, {value});
    }
  }
  return text::DidYouMean(word, values);
}

std::string KeyOfColumn(const google::protobuf::Descriptor& type,
                        std::string_view word) {
  for (int i = 0; i < type.field_count(); ++i) {
    const auto& field = *type.field(i);
    const std::string name(field.name());
    if (name == word) return std::string(word);
    const auto* inner = field.message_type();
    if (inner == nullptr || field.is_repeated()) continue;
    // A column's name leaves out the field that holds modifiers or a filter.
    const bool is_left_out = inner == v1::Modifiers::descriptor() ||
                             inner == v1::Filter::descriptor();
    std::string rest;
    if (word.starts_with(name + '_'))
      rest = KeyOfColumn(*inner, word.substr(name.size() + 1));
    if (rest.empty() && is_left_out) rest = KeyOfColumn(*inner, word);
    if (!rest.empty()) return absl::StrCat(name, ".", rest);
  }
  return "";
}

}  // namespace lanesim::catalog
