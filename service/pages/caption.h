// Writes the caption of a replay that illustrates a finding of a report. All
// functions are thread-safe.

#ifndef LANESIM_SERVICE_PAGES_CAPTION_H_
#define LANESIM_SERVICE_PAGES_CAPTION_H_

#include <string>
#include <vector>

namespace lanesim::pages {

// Every text is in the page's language, and may hold anything that a user
// wrote. Addresses are relative to the page.
struct Caption {
  struct Battle {
    std::string label;
    // The address is empty for the battle that the page itself plays.
    std::string address;
  };

  // An entry of side A's deck that the viewer highlights.
  struct Mark {
    // The kind is "unit", "equipment", "artifact", "perk", "synergy" or
    // "order".
    std::string kind;
    std::string id;
    std::string name;
  };

  std::string finding;
  std::string report_address;
  // All the battles that illustrate the finding.
  std::vector<Battle> battles;
  std::vector<Mark> marks;
};

// Returns the caption as HTML. Its texts cannot become markup, nor one of the
// placeholders of a page.html.
std::string CaptionMarkup(const Caption& caption, bool korean);

}  // namespace lanesim::pages

#endif  // LANESIM_SERVICE_PAGES_CAPTION_H_
