#include "sim/tables/assembly.h"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "google/protobuf/message.h"
#include "sim/catalog/path.h"
#include "sim/tables/layout.h"
#include "sim/tables/row.h"
#include "sim/tables/words.h"
#include "sim/text/quote.h"
#include "sim/text/suggest.h"

namespace lanesim::tables {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;
using ::lanesim::catalog::Path;

// A message of the catalog.
struct Element {
  Message* message = nullptr;
  Path path;
};

// One list of one message.
struct List {
  Element owner;
  const FieldDescriptor* field = nullptr;
};

std::string RowOf(const Row& earlier, const Row& later) {
  return absl::StrCat(
      "row ", earlier.number + 1,
      earlier.grid == later.grid ? "" : " of " + earlier.grid->table().name);
}

class Assembler {
 public:
  Assembler(const Book& book, v1::Catalog& catalog, Sources& sources,
            Report& report)
      : book_(book),
        root_{&catalog, {}},
        overlay_(!catalog.base().empty()),
        sources_(sources),
        report_(report) {}

  std::vector<Loan> Run() && {
    for (const Grid* grid : Grids(Table::Holds::kEntries)) {
      for (const Row& row : RowsInOrder({grid}, report_)) Entry(row);
    }
    for (const Row& row :
         RowsInOrder(Grids(Table::Holds::kAbilities), report_)) {
      Ability(row);
    }
    for (const Grid* grid : Grids(Table::Holds::kParts)) {
      for (const Row& row : RowsInOrder({grid}, report_)) Part(row);
    }
    return std::move(loans_);
  }

 private:
  struct Named {
    Element element;
    Row row;
  };

  // What has been put in a list.
  struct Contents {
    std::map<std::string, Named> by_id;
    std::optional<Row> last;
  };

  std::vector<const Grid*> Grids(Table::Holds holds) const {
    std::vector<const Grid*> grids;
    for (const Grid& grid : book_.grids) {
      if (grid.table().holds == holds) grids.push_back(&grid);
    }
    return grids;
  }

  void Entry(const Row& row) {
    const FieldDescriptor* list = row.grid->table().list;
    Fill(row, *list->message_type(), Define({root_, list}, row, 0));
  }

  void Ability(const Row& row) {
    const std::optional<List> list = AbilitiesFor(row);
    const std::optional<Element> ability =
        list ? Define(*list, row, Table::kAbility) : std::nullopt;
    if (!ability) {
      lost_abilities_.insert(row.grid->At(row.number, Table::kAbility).text);
    } else if (row.grid->table().name == "passives") {
      static_cast<v1::Ability*>(ability->message)->mutable_passive();
    }
    Fill(row, *v1::Ability::descriptor(), ability);
  }

  void Part(const Row& row) {
    const FieldDescriptor* field = row.grid->table().list;
    const std::optional<List> abilities = AbilitiesFor(row);
    const std::optional<Element> ability =
        abilities ? Refer(*abilities, row, Table::kAbility) : std::nullopt;
    if (!ability) sources_.SpoilEvery(field);
    Fill(
        row, *field->message_type(),
        ability ? std::optional(Append({*ability, field}, row)) : std::nullopt);
  }

  // A row that has no place in the catalog is still read for its faults.
  void Fill(const Row& row, const google::protobuf::Descriptor& type,
            const std::optional<Element>& element) {
    if (!element) {
      const std::unique_ptr<Message> scratch(
          google::protobuf::MessageFactory::generated_factory()
              ->GetPrototype(&type)
              ->New());
      ReadValues(row, overlay_, *scratch, report_);
      return;
    }
    for (Path& path : ReadValues(row, overlay_, *element->message, report_)) {
      path.insert(path.begin(), element->path.begin(), element->path.end());
      sources_.Spoil(std::move(path));
    }
  }

  // The abilities of the entry that the row's `kind` and `entry` name.
  std::optional<List> AbilitiesFor(const Row& row) {
    const Table* kind = KindOf(row);
    if (kind == nullptr) return std::nullopt;
    const std::optional<Element> entry =
        Refer({root_, kind->list}, row, Table::kEntry);
    if (!entry) return std::nullopt;
    return List{*entry, AbilitiesOf(*kind)};
  }

  const Table* KindOf(const Row& row) {
    const std::optional<std::string> kind = ReadKey(row, Table::kKind, report_);
    if (!kind) return nullptr;
    const std::string word = Fold(*kind);
    std::vector<std::string> nouns;
    for (const Table& table : TheLayout().tables) {
      if (table.holds != Table::Holds::kEntries ||
          AbilitiesOf(table) == nullptr) {
        continue;
      }
      if (word == table.noun || word == table.name) return &table;
      nouns.push_back(table.noun);
    }
    report_.Add(row.grid->Locate(row.number, Table::kKind),
                NotOneOf(*kind, nouns));
    return nullptr;
  }

  Contents& ContentsOf(const List& list) {
    return contents_[{list.owner.message, list.field}];
  }

  // Adds the row's own element, whose id is in `column`.
  std::optional<Element> Define(const List& list, const Row& row, int column) {
    const std::optional<std::string> id = ReadKey(row, column, report_);
    if (!id) return std::nullopt;
    const auto& by_id = ContentsOf(list).by_id;
    if (const auto twin = by_id.find(Fold(*id)); twin != by_id.end()) {
      report_.Add(row.grid->Locate(row.number, column),
                  absl::StrCat(text::Quote(*id), " is already in ",
                               RowOf(twin->second.row, row)));
      return std::nullopt;
    }
    return Name(list, Append(list, row), row, *id);
  }

  // Finds the element whose id is in `column`.
  std::optional<Element> Refer(const List& list, const Row& row, int column) {
    const std::optional<std::string> id = ReadKey(row, column, report_);
    if (!id) return std::nullopt;
    const auto& by_id = ContentsOf(list).by_id;
    if (const auto found = by_id.find(Fold(*id)); found != by_id.end()) {
      return found->second.element;
    }
    if (column == Table::kAbility && lost_abilities_.contains(*id)) {
      return std::nullopt;
    }
    if (overlay_) {
      Loan& loan = loans_.emplace_back();
      loan.spot = row.grid->Locate(row.number, column);
      loan.kind = KindOf(row);
      loan.entry = row.grid->At(row.number, Table::kEntry).text;
      if (column == Table::kAbility) loan.ability = *id;
      return Name(list, Add(list, {row.grid, row.number, column}), row, *id);
    }
    // Otherwise it may be among the rows that could not be made out.
    if (book_.legible) {
      report_.Add(row.grid->Locate(row.number, column),
                  report_.full() ? "" : Unknown(list, *id));
    }
    return std::nullopt;
  }

  static std::string Unknown(const List& list, const std::string& id) {
    return absl::StrCat(
        "unknown ", Fold(list.field->message_type()->name()), " ",
        text::Quote(id),
        text::DidYouMean(
            id, catalog::ElementIds(*list.owner.message, *list.field)));
  }

  // Rows come by their positions, so two that tie follow one another.
  Element Append(const List& list, const Row& row) {
    std::optional<Row>& last = ContentsOf(list).last;
    if (last && row.position && last->position == row.position) {
      report_.Add(row.grid->Locate(row.number, row.grid->table().keys),
                  absl::StrCat(*row.position, " is also the position of ",
                               RowOf(*last, row)));
    }
    last = row;
    return Add(list, {row.grid, row.number});
  }

  Element Add(const List& list, const Source& source) {
    Message* owner = list.owner.message;
    const auto& reflection = *owner->GetReflection();
    Element added = {.path = list.owner.path};
    added.path.push_back(
        {list.field, reflection.FieldSize(*owner, list.field)});
    added.message = reflection.AddMessage(owner, list.field);
    sources_.Add(added.path, source);
    return added;
  }

  Element Name(const List& list, const Element& element, const Row& row,
               const std::string& id) {
    element.message->GetReflection()->SetString(
        element.message, list.field->message_type()->FindFieldByName("id"), id);
    ContentsOf(list).by_id.try_emplace(Fold(id), Named{element, row});
    return element;
  }

  const Book& book_;
  const Element root_;
  const bool overlay_;
  Sources& sources_;
  Report& report_;
  std::map<std::pair<const Message*, const FieldDescriptor*>, Contents>
      contents_;
  // The ids of abilities that a fault has kept out, and so their parts too.
  std::set<std::string> lost_abilities_;
  std::vector<Loan> loans_;
};

}  // namespace

std::vector<Loan> Assemble(const Book& book, v1::Catalog& catalog,
                           Sources& sources, Report& report) {
  return Assembler(book, catalog, sources, report).Run();
}

}  // namespace lanesim::tables
