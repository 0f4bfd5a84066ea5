#include "sim/catalog/entries.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {
namespace {

// Returns "" if the schema gives `at` no such field.
std::string StringField(const Node& at, const char* name) {
  const auto* field = at.Field(name);
  return field == nullptr ? "" : at.reflection().GetString(at.message(), field);
}

v1::EntryKind KindOfList(const google::protobuf::FieldDescriptor& list) {
  const auto* found =
      std::ranges::find(kEntryKinds, list.name(), &KindInfo::list);
  return found == kEntryKinds.end() ? v1::ENTRY_KIND_UNSPECIFIED : found->kind;
}

}  // namespace

std::string ListName(v1::EntryKind kind) {
  const auto* found = std::ranges::find(kEntryKinds, kind, &KindInfo::kind);
  return found == kEntryKinds.end() ? "" : found->list;
}

std::vector<CatalogEntry> Entries(const v1::Catalog& catalog) {
  std::vector<CatalogEntry> entries;
  for (const KindInfo& kind : kEntryKinds) {
    std::ranges::move(EntriesIn(catalog, *Node(catalog).Field(kind.list)),
                      std::back_inserter(entries));
  }
  return entries;
}

std::vector<CatalogEntry> EntriesIn(
    const google::protobuf::Message& parent,
    const google::protobuf::FieldDescriptor& list) {
  const v1::EntryKind kind = KindOfList(list);
  std::vector<CatalogEntry> entries(
      parent.GetReflection()->FieldSize(parent, &list));
  for (int i = 0; i < std::ssize(entries); ++i) {
    const Node at(MessageAt(parent, {&list, i}));
    entries[i] = {.kind = kind,
                  .id = StringField(at, "id"),
                  .name = StringField(at, "name"),
                  .name_ko = StringField(at, "name_ko"),
                  .index = i,
                  .message = &at.message()};
    const auto* abilities = at.Field("abilities");
    if (abilities == nullptr) continue;
    for (int j = 0; j < at.reflection().FieldSize(at.message(), abilities);
         ++j) {
      entries[i].abilities.push_back(static_cast<const v1::Ability*>(
          &MessageAt(at.message(), {abilities, j})));
    }
  }
  return entries;
}

}  // namespace lanesim::catalog
