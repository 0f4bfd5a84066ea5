#include "sim/engine/lineup.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "sim/engine/prefetcher.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {
namespace {

// Copies `items` to `place`, moves `place` past them, and returns the copies.
template <typename Item>
std::span<Item> CopyTo(void*& place, std::span<const Item> items) {
  // With one alignment for all, no item needs padding before it.
  static_assert(alignof(Item) == alignof(LineupImage) &&
                std::is_trivially_destructible_v<Item>);
  Item* first = static_cast<Item*>(place);
  place = std::uninitialized_copy_n(items.data(), items.size(), first);
  return {first, items.size()};
}

}  // namespace

Lineup::Lineup(const LineupImage& image, std::span<const UnitDetails> details,
               std::span<const HurtPassive> hurt_passives,
               std::vector<CommittedOrder> orders,
               std::unique_ptr<const LineupTactics> tactics)
    : placement_count_(image.placement_count),
      orders_(std::move(orders)),
      tactics_(std::move(tactics)) {
  const size_t bytes = sizeof(LineupImage) + image.owners.size_bytes() +
                       image.abilities.size_bytes() + details.size_bytes() +
                       hurt_passives.size_bytes();
  block_count_ =
      static_cast<uint32_t>((bytes + sizeof(Block) - 1) / sizeof(Block));
  blocks_ = std::make_unique_for_overwrite<Block[]>(block_count_);

  // The parts lie in the order in which a battle first reads them.
  void* place = blocks_.get();
  LineupImage& own = CopyTo(place, std::span(&image, 1)).front();
  const std::span<UnitImage> owners = CopyTo(place, image.owners);
  own.owners = owners;
  own.tactics = tactics_.get();
  own.abilities = CopyTo(place, image.abilities);
  const std::span<UnitDetails> own_details = CopyTo(place, details);
  const HurtPassive* own_passives = CopyTo(place, hurt_passives).data();

  for (size_t index = 0; index < owners.size(); ++index) {
    owners[index].details = &own_details[index];
    const HurtPassive*& list = own_details[index].hurt_passives;
    if (list != nullptr) list = own_passives + (list - hurt_passives.data());
  }
}

size_t Lineup::bytes() const {
  size_t total = blocks().size_bytes() + std::span(orders_).size_bytes();
  if (tactics_ != nullptr)
    total += sizeof(LineupTactics) + std::span(tactics_->auras).size_bytes();
  return total;
}

}  // namespace lanesim::engine
