// Reads one record of a file, a deck or a match, from JSON as backends write
// it. Columns of the backend's own are passed over, and a deck's `player` may
// be a number.

#ifndef LANESIM_SIM_DECKS_RECORD_JSON_H_
#define LANESIM_SIM_DECKS_RECORD_JSON_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/base/json/json_reader.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/catalog.h"
#include "sim/decks/ignored_columns.h"

namespace lanesim::decks {

// Returns an error unless the deck is legal in `catalog`, and its weight and
// day are not negative. The error's path is relative, as ResolveDeck's is.
absl::Status CheckDeck(const catalog::Catalog& catalog, const v1::Deck& deck);

// Use one reader for all the records of a file. Not thread-safe.
class RecordJsonReader {
 public:
  // Records have the type `record`, and a fault's path calls them `list`, as in
  // "decks[7]". `ignored` receives the columns, and must outlive the reader.
  RecordJsonReader(const google::protobuf::Descriptor& record, std::string list,
                   ColumnList& ignored);
  RecordJsonReader(const RecordJsonReader&) = delete;
  RecordJsonReader& operator=(const RecordJsonReader&) = delete;

  // Reads the record with the number `index` into `out`, and then calls
  // `check`, whose error has a relative path. Returns the first fault, with a
  // position that counts from the start of `json`.
  std::optional<text::FieldFault> Read(std::string_view json, int index,
                                       google::protobuf::Message& out,
                                       absl::FunctionRef<absl::Status()> check);

  // Returns whether the last record had a `weight` other than null.
  bool saw_weight() const { return saw_weight_; }

 private:
  // Holds what a column's name alone says about it.
  struct Column {
    const google::protobuf::FieldDescriptor* mistyped = nullptr;
    const google::protobuf::FieldDescriptor* resembling = nullptr;
    bool is_listed = false;
  };

  absl::Status PassOver(const google::protobuf::Descriptor& type,
                        std::string_view key, std::string_view value);
  Column& ColumnOf(const google::protobuf::Descriptor& type,
                   std::string_view key);
  // Returns what precedes the listed name of a column of `type`, or null if
  // that type can have no columns of the backend's.
  const char* PrefixOf(const google::protobuf::Descriptor& type) const;

  const google::protobuf::Descriptor& record_;
  const std::string list_;
  ColumnList& ignored_;
  json::ReadHooks hooks_;
  // Every line repeats the same columns, so each is judged only once.
  absl::flat_hash_map<
      std::pair<const google::protobuf::Descriptor*, std::string>, Column>
      columns_;
  bool saw_weight_ = false;
};

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_RECORD_JSON_H_
