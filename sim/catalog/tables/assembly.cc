#include "sim/catalog/tables/assembly.h"

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "google/protobuf/message.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/catalog/path.h"
#include "sim/catalog/tables/cell_text.h"
#include "sim/catalog/tables/grid.h"
#include "sim/catalog/tables/row.h"
#include "sim/catalog/tables/schema.h"
#include "sim/catalog/tables/source_map.h"
#include "sim/catalog/tables/table_faults.h"

namespace lanesim::tables {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;
using ::lanesim::catalog::Path;

// A message inside the catalog, with its path.
struct Element {
  Message* message = nullptr;
  Path path;
};

// A repeated field of one message.
struct ElementList {
  Element owner;
  const FieldDescriptor* field = nullptr;
};

std::string RowOf(const GridRow& earlier, const GridRow& later) {
  return absl::StrCat(
      "row ", earlier.number + 1,
      earlier.grid == later.grid ? "" : " of " + earlier.grid->schema().name);
}

class Assembler {
 public:
  Assembler(const TableSet& tables, v1::Catalog& catalog, SourceMap& sources,
            TableFaults& faults)
      : tables_(tables),
        root_{&catalog, {}},
        overlay_(!catalog.base().empty()),
        sources_(sources),
        faults_(faults) {}

  std::vector<BaseReference> Run() && {
    for (const Grid* grid : Grids(TableSchema::RowKind::kEntries)) {
      for (const GridRow& row : RowsInOrder({grid}, faults_)) Entry(row);
    }
    for (const GridRow& row :
         RowsInOrder(Grids(TableSchema::RowKind::kAbilities), faults_)) {
      Ability(row);
    }
    for (const Grid* grid : Grids(TableSchema::RowKind::kParts)) {
      for (const GridRow& row : RowsInOrder({grid}, faults_)) Part(row);
    }
    return std::move(base_references_);
  }

 private:
  struct Named {
    Element element;
    GridRow row;
  };

  // The rows that have been added to a list so far.
  struct ListContents {
    std::map<std::string, Named> by_id;
    std::optional<GridRow> last;
  };

  std::vector<const Grid*> Grids(TableSchema::RowKind row_kind) const {
    std::vector<const Grid*> grids;
    for (const Grid& grid : tables_.grids) {
      if (grid.schema().row_kind == row_kind) grids.push_back(&grid);
    }
    return grids;
  }

  void Entry(const GridRow& row) {
    const FieldDescriptor* list = row.grid->schema().list;
    Fill(row, *list->message_type(), Define({root_, list}, row, 0));
  }

  void Ability(const GridRow& row) {
    const std::optional<ElementList> list = AbilitiesFor(row);
    const std::optional<Element> ability =
        list ? Define(*list, row, TableSchema::kAbility) : std::nullopt;
    if (!ability) {
      lost_abilities_.insert(
          row.grid->At(row.number, TableSchema::kAbility).text);
    } else if (row.grid->schema().name == "passives") {
      static_cast<v1::Ability*>(ability->message)->mutable_passive();
    }
    Fill(row, *v1::Ability::descriptor(), ability);
  }

  void Part(const GridRow& row) {
    const FieldDescriptor* field = row.grid->schema().list;
    const std::optional<ElementList> abilities = AbilitiesFor(row);
    const std::optional<Element> ability =
        abilities ? Refer(*abilities, row, TableSchema::kAbility)
                  : std::nullopt;
    if (!ability) sources_.MarkListIncomplete(field);
    Fill(
        row, *field->message_type(),
        ability ? std::optional(Append({*ability, field}, row)) : std::nullopt);
  }

  // Reads the row's values into `element`. If there is none, the row is still
  // read, to find its faults.
  void Fill(const GridRow& row, const google::protobuf::Descriptor& type,
            const std::optional<Element>& element) {
    if (!element) {
      const std::unique_ptr<Message> scratch(
          google::protobuf::MessageFactory::generated_factory()
              ->GetPrototype(&type)
              ->New());
      ReadValues(row, overlay_, *scratch, faults_);
      return;
    }
    for (Path& path : ReadValues(row, overlay_, *element->message, faults_)) {
      path.insert(path.begin(), element->path.begin(), element->path.end());
      sources_.MarkUnread(std::move(path));
    }
  }

  // Returns the list of abilities of the entry that the row names.
  std::optional<ElementList> AbilitiesFor(const GridRow& row) {
    const TableSchema* kind = KindOf(row);
    if (kind == nullptr) return std::nullopt;
    const std::optional<Element> entry =
        Refer({root_, kind->list}, row, TableSchema::kEntry);
    if (!entry) return std::nullopt;
    return ElementList{*entry, AbilitiesOf(*kind)};
  }

  const TableSchema* KindOf(const GridRow& row) {
    const std::optional<std::string> kind =
        ReadKeyCell(row, TableSchema::kKind, faults_);
    if (!kind) return nullptr;
    const std::string word = FoldCell(*kind);
    std::vector<std::string> nouns;
    for (const TableSchema& table : GetWorkbookSchema().tables) {
      if (table.row_kind != TableSchema::RowKind::kEntries ||
          AbilitiesOf(table) == nullptr) {
        continue;
      }
      if (word == table.noun || word == table.name) return &table;
      nouns.push_back(table.noun);
    }
    faults_.Add(row.grid->Locate(row.number, TableSchema::kKind),
                NotOneOf(*kind, nouns));
    return nullptr;
  }

  ListContents& ContentsOf(const ElementList& list) {
    return contents_[{list.owner.message, list.field}];
  }

  // Adds the row's own element, whose id is in `column`.
  std::optional<Element> Define(const ElementList& list, const GridRow& row,
                                int column) {
    const std::optional<std::string> id = ReadKeyCell(row, column, faults_);
    if (!id) return std::nullopt;
    const auto& by_id = ContentsOf(list).by_id;
    if (const auto duplicate = by_id.find(FoldCell(*id));
        duplicate != by_id.end()) {
      faults_.Add(row.grid->Locate(row.number, column),
                  absl::StrCat(text::Quote(*id), " is already in ",
                               RowOf(duplicate->second.row, row)));
      return std::nullopt;
    }
    return Name(list, Append(list, row), row, *id);
  }

  // Finds the element whose id is in `column`. An overlay adds a missing one.
  std::optional<Element> Refer(const ElementList& list, const GridRow& row,
                               int column) {
    const std::optional<std::string> id = ReadKeyCell(row, column, faults_);
    if (!id) return std::nullopt;
    const auto& by_id = ContentsOf(list).by_id;
    if (const auto found = by_id.find(FoldCell(*id)); found != by_id.end())
      return found->second.element;
    if (column == TableSchema::kAbility && lost_abilities_.contains(*id))
      return std::nullopt;
    if (overlay_) {
      BaseReference& reference = base_references_.emplace_back();
      reference.location = row.grid->Locate(row.number, column);
      reference.kind = KindOf(row);
      reference.entry = row.grid->At(row.number, TableSchema::kEntry).text;
      if (column == TableSchema::kAbility) reference.ability = *id;
      return Name(list, Add(list, {row.grid, row.number, column}), row, *id);
    }
    // If some rows were unreadable, the id may be among them.
    if (tables_.readable) {
      faults_.Add(row.grid->Locate(row.number, column),
                  faults_.full() ? "" : Unknown(list, *id));
    }
    return std::nullopt;
  }

  static std::string Unknown(const ElementList& list, const std::string& id) {
    return absl::StrCat(
        "unknown ", FoldCell(list.field->message_type()->name()), " ",
        text::Quote(id),
        text::DidYouMean(
            id, catalog::ElementIds(*list.owner.message, *list.field)));
  }

  // Rows arrive sorted by position, so two with the same position are adjacent.
  Element Append(const ElementList& list, const GridRow& row) {
    std::optional<GridRow>& last = ContentsOf(list).last;
    if (last && row.position && last->position == row.position) {
      faults_.Add(row.grid->Locate(row.number, row.grid->schema().keys),
                  absl::StrCat(*row.position, " is also the position of ",
                               RowOf(*last, row)));
    }
    last = row;
    return Add(list, {row.grid, row.number});
  }

  Element Add(const ElementList& list, const SourceCell& source) {
    Message* owner = list.owner.message;
    const auto& reflection = *owner->GetReflection();
    Element added = {.path = list.owner.path};
    added.path.push_back(
        {list.field, reflection.FieldSize(*owner, list.field)});
    added.message = reflection.AddMessage(owner, list.field);
    sources_.Add(added.path, source);
    return added;
  }

  Element Name(const ElementList& list, const Element& element,
               const GridRow& row, const std::string& id) {
    element.message->GetReflection()->SetString(
        element.message, list.field->message_type()->FindFieldByName("id"), id);
    ContentsOf(list).by_id.try_emplace(FoldCell(id), Named{element, row});
    return element;
  }

  const TableSet& tables_;
  const Element root_;
  const bool overlay_;
  SourceMap& sources_;
  TableFaults& faults_;
  std::map<std::pair<const Message*, const FieldDescriptor*>, ListContents>
      contents_;
  // The ids of abilities that a fault kept out. Their parts are skipped too.
  std::set<std::string> lost_abilities_;
  std::vector<BaseReference> base_references_;
};

constexpr int kSettingColumn = 0;
constexpr int kValueColumn = 1;

// Returns the setting that the row names, or reports a fault and returns null.
const ColumnSchema* SettingOf(const GridRow& row, TableFaults& faults) {
  const std::optional<std::string> name =
      ReadKeyCell(row, kSettingColumn, faults);
  if (!name) return nullptr;
  const std::string key = MatchKey(*name);
  std::vector<std::string_view> names;
  for (const ColumnSchema& setting : GetWorkbookSchema().settings) {
    if (key == MatchKey(setting.name)) return &setting;
    names.push_back(setting.name);
  }
  faults.Add(row.grid->Locate(row.number, kSettingColumn),
             absl::StrCat("unknown setting ", text::Quote(*name),
                          faults.full() ? "" : text::DidYouMean(*name, names)));
  return nullptr;
}

// Reads a setting that is not empty. A list may take many rows.
bool ReadSetting(const SourceCell& source, const ColumnSchema& setting,
                 v1::Catalog& catalog, SourceMap& sources,
                 TableFaults& faults) {
  Path path = PathOf(setting);
  const auto size = [&] {
    return path[0].field->is_repeated()
               ? v1::Catalog::GetReflection()->FieldSize(catalog, path[0].field)
               : 0;
  };
  int index = size();
  const bool read =
      ReadValue(source, setting, /*overlay=*/true, catalog, faults);
  sources.Add(path, source);
  for (; index < size(); ++index) sources.Add({{path[0].field, index}}, source);
  return read;
}

}  // namespace

bool ReadSettings(const Grid& grid, v1::Catalog& catalog, SourceMap& sources,
                  TableFaults& faults) {
  bool all_read = true;
  std::map<const ColumnSchema*, int> first_rows;
  for (const GridRow& row : RowsInOrder({&grid}, faults)) {
    const ColumnSchema* setting = SettingOf(row, faults);
    all_read = all_read && setting != nullptr;
    if (setting == nullptr || grid.At(row.number, kValueColumn).text.empty())
      continue;
    const auto [first, is_new] = first_rows.try_emplace(setting, row.number);
    if (!is_new && !setting->fields.back()->is_repeated()) {
      faults.Add(grid.Locate(row.number, kSettingColumn),
                 absl::StrCat(text::Quote(setting->name), " is already in row ",
                              first->second + 1));
    } else if (!ReadSetting({&grid, row.number, kValueColumn}, *setting,
                            catalog, sources, faults)) {
      all_read = all_read && setting->name != "base";
    }
  }
  return all_read || !catalog.base().empty();
}

std::vector<BaseReference> Assemble(const TableSet& tables,
                                    v1::Catalog& catalog, SourceMap& sources,
                                    TableFaults& faults) {
  return Assembler(tables, catalog, sources, faults).Run();
}

}  // namespace lanesim::tables
