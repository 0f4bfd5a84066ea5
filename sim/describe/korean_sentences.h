// Puts a replay's events into Korean, for EventSentences. All functions are
// thread-safe.
//
// The placeholders are those of event_sentences.h. The form of some particles
// depends on the name before them, so a placeholder may list both forms, as in
// "{source|이/가}". The first form follows a consonant.

#ifndef LANESIM_SIM_DESCRIBE_KOREAN_SENTENCES_H_
#define LANESIM_SIM_DESCRIBE_KOREAN_SENTENCES_H_

#include <string>

#include "lanesim/v1/replay.pb.h"
#include "sim/describe/event_facts.h"

namespace lanesim::describe {

// Returns a sentence that can be read by itself.
std::string KoreanSentence(const v1::Event& event, const UnitCaps& target);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_KOREAN_SENTENCES_H_
