// Tells whether another program is in the middle of writing a file. Contents
// cannot show this, since a text catalog cut off between entries still parses.
//
// Linux has no one call for this. inotify reports any user's writes, but only
// those made since the folder has been watched. A file lease (F_SETLEASE) shows
// a writer that came earlier, but only to the file's owner or root. Neither
// sees a writer on another machine.

#ifndef LANESIM_SERVICE_SERVER_RELOAD_WRITER_WATCH_H_
#define LANESIM_SERVICE_SERVER_RELOAD_WRITER_WATCH_H_

#include <filesystem>
#include <set>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "service/net/handles.h"

namespace lanesim::server {

// Not thread-safe.
class WriterWatch {
 public:
  WriterWatch();

  // Returns Unavailable, naming the file, if a program has written to it and
  // has not closed it yet. For a folder it checks the tables inside. JSON files
  // and workbooks always pass, since an incomplete one fails to parse.
  absl::Status CheckFinished(const std::filesystem::path& path);

 private:
  absl::Status CheckFile(const std::filesystem::path& path);
  void ReadEvents();

  const net::FileDescriptor inotify_;
  // The files that were written and not closed since. Each is identified by its
  // folder's watch descriptor and its name.
  std::set<std::pair<int, std::string>> unfinished_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RELOAD_WRITER_WATCH_H_
