#include "service/client/reorder_buffer.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>

#include "service/client/stream_reader.h"

namespace lanesim::client {
namespace {

// About what an empty segment takes, with the first block of its deque.
constexpr int64_t kBytesPerSegment = 1024;

}  // namespace

ReorderBuffer::Segment* ReorderBuffer::NextUnassigned() {
  for (Segment& segment : segments_) {
    if (!segment.error.ok()) break;
    if (!segment.assigned &&
        (segment.steps.size() > 0 || segment.steps.end == 0)) {
      return &segment;
    }
    if (bytes_ + std::ssize(segments_) * kBytesPerSegment > max_bytes_ / 2)
      break;
  }
  return nullptr;
}

void ReorderBuffer::Split(Segment& segment, int64_t end) {
  if (end >= segment.steps.end) return;
  const auto place = std::ranges::find(
      segments_, &segment, [](const Segment& each) { return &each; });
  segments_.insert(
      std::next(place),
      Segment{.steps = {end, std::exchange(segment.steps.end, end)}});
}

void ReorderBuffer::Add(Segment& segment, ResultChunk chunk) {
  segment.steps.begin = chunk.steps.end;
  bytes_ += chunk.bytes();
  segment.chunks.push_back(std::move(chunk));
}

std::optional<ResultChunk> ReorderBuffer::Pop() {
  for (; !empty(); segments_.pop_front()) {
    Segment& segment = segments_.front();
    if (!segment.chunks.empty()) {
      ResultChunk chunk = std::move(segment.chunks.front());
      segment.chunks.pop_front();
      bytes_ -= chunk.bytes();
      return chunk;
    }
    if (segment.assigned || segment.steps.size() > 0 || !segment.error.ok())
      break;
  }
  return std::nullopt;
}

}  // namespace lanesim::client
