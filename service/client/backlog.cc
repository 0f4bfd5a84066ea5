#include "service/client/backlog.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>

#include "service/client/stream_reader.h"

namespace lanesim::client {
namespace {

// With its queue's first block.
constexpr int64_t kBytesPerPart = 1024;

}  // namespace

Backlog::Part* Backlog::Wanting() {
  for (Part& part : parts_) {
    if (!part.error.ok()) break;
    if (!part.taken && (part.steps.size() > 0 || part.steps.end == 0)) {
      return &part;
    }
    if (bytes_ + std::ssize(parts_) * kBytesPerPart > max_bytes_ / 2) break;
  }
  return nullptr;
}

void Backlog::Cut(Part& part, int64_t end) {
  if (end >= part.steps.end) return;
  const auto place =
      std::ranges::find(parts_, &part, [](const Part& each) { return &each; });
  parts_.insert(std::next(place),
                Part{.steps = {end, std::exchange(part.steps.end, end)}});
}

void Backlog::Add(Part& part, Piece piece) {
  part.steps.begin = piece.steps.end;
  bytes_ += piece.bytes();
  part.pieces.push_back(std::move(piece));
}

std::optional<Piece> Backlog::Pop() {
  for (; !empty(); parts_.pop_front()) {
    Part& part = parts_.front();
    if (!part.pieces.empty()) {
      Piece piece = std::move(part.pieces.front());
      part.pieces.pop_front();
      bytes_ -= piece.bytes();
      return piece;
    }
    if (part.taken || part.steps.size() > 0 || !part.error.ok()) break;
  }
  return std::nullopt;
}

}  // namespace lanesim::client
