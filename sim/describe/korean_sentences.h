// Puts a replay's events into Korean, for EventSentences. All functions are
// thread-safe.
//
// The placeholders are those of event_sentences.h. The form of some particles
// depends on the name before them, so a placeholder may list both forms, as in
// "{source|이/가}". The first form follows a consonant.

#ifndef LANESIM_SIM_DESCRIBE_KOREAN_SENTENCES_H_
#define LANESIM_SIM_DESCRIBE_KOREAN_SENTENCES_H_

#include <cstdint>
#include <string>

#include "lanesim/v1/replay.pb.h"

namespace lanesim::describe {

// Returns a sentence that can be read by itself. `max_hp` is that of the
// event's target after the event.
std::string KoreanSentence(const v1::Event& event, int32_t max_hp);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_KOREAN_SENTENCES_H_
