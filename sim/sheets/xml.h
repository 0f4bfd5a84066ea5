// Finds XML by local name, since each program chooses prefixes of its own.
// Every function takes an empty node, in which it finds nothing.

#ifndef LANESIM_SIM_SHEETS_XML_H_
#define LANESIM_SIM_SHEETS_XML_H_

#include <pugixml.hpp>
#include <string_view>
#include <vector>

namespace lanesim::sheets {

// "row" for "x:row".
inline std::string_view LocalName(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

inline pugi::xml_node Child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child(
      [name](pugi::xml_node child) { return LocalName(child.name()) == name; });
}

inline std::vector<pugi::xml_node> Children(pugi::xml_node parent,
                                            std::string_view name) {
  std::vector<pugi::xml_node> children;
  for (const pugi::xml_node child : parent) {
    if (LocalName(child.name()) == name) children.push_back(child);
  }
  return children;
}

// Empty if there is none.
inline std::string_view Attribute(pugi::xml_node node, std::string_view name) {
  return node
      .find_attribute([name](pugi::xml_attribute attribute) {
        const std::string_view full = attribute.name();
        return LocalName(full) == name && !full.starts_with("xmlns:");
      })
      .value();
}

}  // namespace lanesim::sheets

#endif  // LANESIM_SIM_SHEETS_XML_H_
