// Reads an encoded v1::Deck in place, several times as fast as parsing it. A
// view has the message's accessors, so that one check serves both
// (FirstDeckFault, in deck_faults.h).
//
//   DeckView view;
//   if (!view.Read(bytes)) ...  // Parse the bytes instead.

#ifndef LANESIM_SIM_CATALOG_DECK_VIEW_H_
#define LANESIM_SIM_CATALOG_DECK_VIEW_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "lanesim/v1/battle.pb.h"
#include "sim/engine/limits.h"

namespace lanesim::catalog {

// A view points into the bytes that it has read. Not thread-safe.
class DeckView {
 public:
  template <typename Element, int kCapacity>
  class List {
   public:
    int size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const Element& operator[](int index) const { return elements_[index]; }

    void Clear() { size_ = 0; }
    // Returns the new element, or null if the list is full.
    Element* Add() {
      return size_ < kCapacity ? &(elements_[size_++] = Element()) : nullptr;
    }

   private:
    int size_ = 0;
    std::array<Element, kCapacity> elements_;
  };

  class Placement {
   public:
    bool Read(std::string_view bytes);

    std::string_view unit() const { return unit_; }
    std::string_view weapon() const { return weapon_; }
    std::string_view armor() const { return armor_; }
    std::string_view accessory() const { return accessory_; }
    int32_t stars() const { return stars_; }
    int32_t bonus_hp() const { return bonus_hp_; }
    int32_t bonus_attack() const { return bonus_attack_; }
    static bool has_custom() { return false; }
    static const v1::CustomUnit& custom() {
      return v1::CustomUnit::default_instance();
    }

   private:
    std::string_view unit_;
    std::string_view weapon_;
    std::string_view armor_;
    std::string_view accessory_;
    int32_t stars_ = 0;
    int32_t bonus_hp_ = 0;
    int32_t bonus_attack_ = 0;
  };

  class Perk {
   public:
    bool Read(std::string_view bytes);

    std::string_view perk() const { return perk_; }
    int32_t level() const { return level_; }

   private:
    std::string_view perk_;
    int32_t level_ = 0;
  };

  using Lane = List<Placement, engine::kMaxPlacements>;
  using Artifacts = List<std::string_view, engine::kMaxArtifacts>;
  using Perks = List<Perk, engine::kMaxPerks>;

  // Replaces the view's contents, if the bytes hold only what a run's deck can
  // have. Otherwise returns false: for a custom unit, orders, synergies that
  // are off, a list that is too long, an unknown field, or malformed bytes.
  bool Read(std::string_view bytes);

  int32_t day() const { return day_; }
  int32_t wins() const { return wins_; }
  const Lane& front() const { return front_; }
  const Lane& mid() const { return mid_; }
  const Lane& back() const { return back_; }
  const Artifacts& artifacts() const { return artifacts_; }
  const Perks& perks() const { return perks_; }
  static const auto& orders() { return v1::Deck::default_instance().orders(); }
  static const auto& without_synergies() {
    return v1::Deck::default_instance().without_synergies();
  }

 private:
  // Reads the first field of `bytes`, and removes it.
  bool ReadField(std::string_view& bytes);

  int32_t day_ = 0;
  int32_t wins_ = 0;
  Lane front_;
  Lane mid_;
  Lane back_;
  Artifacts artifacts_;
  Perks perks_;
};

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_DECK_VIEW_H_
