#include "sim/replay/replay_catalog.h"

#include <memory>
#include <utility>

#include "sim/base/fiber/pause.h"
#include "sim/catalog/catalog.h"
#include "sim/replay/excerpt.h"

namespace lanesim::replay {

ReplayCatalog::ReplayCatalog(std::shared_ptr<const catalog::Catalog> catalog)
    : catalog_(std::move(catalog)), causes_(*catalog_), graph_(*catalog_) {
  starts_.reserve(graph_.entries().size() + 1);
  fiber::PauseCounter pause(16);
  for (const EntryGraph::Entry& entry : graph_.entries()) {
    pause.Step();
    entries_.Encoded(entry.field, entry.message->SerializeAsString());
    starts_.push_back(entries_.size());
  }
}

}  // namespace lanesim::replay
