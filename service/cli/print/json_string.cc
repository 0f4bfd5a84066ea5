#include "service/cli/print/json_string.h"

#include "rapidjson/stringbuffer.h"
#include "rapidjson/writer.h"

namespace lanesim::cli {

std::string JsonString(const std::string& text) {
  rapidjson::StringBuffer json;
  rapidjson::Writer<rapidjson::StringBuffer>(json).String(text.data(),
                                                          text.size());
  return json.GetString();
}

}  // namespace lanesim::cli
