// Finds XML elements and attributes by local name, since each program chooses
// prefixes of its own. The children of an mc:AlternateContent count as its
// parent's own. Every function accepts an empty node, in which it finds
// nothing.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_XML_H_
#define LANESIM_SIM_BASE_SPREADSHEET_XML_H_

#include <pugixml.hpp>
#include <string_view>
#include <vector>

namespace lanesim::spreadsheet {

// Returns a name without its prefix: "row" for "x:row".
inline std::string_view LocalName(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

// Returns the branch of an mc:AlternateContent to read. The fallback is meant
// for programs such as this one, which know no extension. Without a fallback,
// the first choice is what the author saw.
inline pugi::xml_node BranchOf(pugi::xml_node alternatives) {
  pugi::xml_node branch;
  for (const pugi::xml_node each : alternatives) {
    const std::string_view name = LocalName(each.name());
    if ((name == "Choice" && branch.empty()) ||
        (name == "Fallback" && !each.first_child().empty())) {
      branch = each;
    }
  }
  return branch;
}

// Returns the first child called `name` that follows the child `after`, or the
// first of all if `after` is empty. It does not recurse, since XML may nest to
// any depth.
inline pugi::xml_node Child(pugi::xml_node parent, std::string_view name,
                            pugi::xml_node after = {}) {
  const auto next = [parent](pugi::xml_node node) {
    while (node.next_sibling().empty() && node.parent() != parent)
      node = node.parent().parent();
    return node.next_sibling();
  };
  pugi::xml_node node = after.empty() ? parent.first_child() : next(after);
  while (!node.empty() && LocalName(node.name()) != name) {
    const pugi::xml_node inner = LocalName(node.name()) == "AlternateContent"
                                     ? BranchOf(node).first_child()
                                     : pugi::xml_node();
    node = inner.empty() ? next(node) : inner;
  }
  return node;
}

inline std::vector<pugi::xml_node> Children(pugi::xml_node parent,
                                            std::string_view name) {
  std::vector<pugi::xml_node> children;
  for (pugi::xml_node child = Child(parent, name); !child.empty();
       child = Child(parent, name, child)) {
    children.push_back(child);
  }
  return children;
}

// Returns the attribute's value, which is empty if there is no such attribute.
inline std::string_view Attribute(pugi::xml_node node, std::string_view name) {
  return node
      .find_attribute([name](pugi::xml_attribute attribute) {
        const std::string_view full = attribute.name();
        return LocalName(full) == name && !full.starts_with("xmlns:");
      })
      .value();
}

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_XML_H_
