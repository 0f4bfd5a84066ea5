// Reads and writes an output folder's manifest: the hidden file that lists what
// lanesim wrote there. It lets the next command tell those files from edited
// ones and from other people's. Each line holds a file's SHA-256, the kind of
// output and the file's name.

#ifndef LANESIM_SERVICE_CLI_IO_MANIFEST_H_
#define LANESIM_SERVICE_CLI_IO_MANIFEST_H_

#include <filesystem>
#include <map>
#include <string>

namespace lanesim::cli {

inline constexpr char kManifestName[] = ".written-by-lanesim";

struct ManifestEntry {
  std::string digest;
  std::string kind;
};

// Maps each file's name to its entry.
using Manifest = std::map<std::string, ManifestEntry>;

// A missing manifest counts as empty, and a malformed line is skipped.
Manifest ReadManifest(const std::filesystem::path& folder);

std::string ManifestText(const Manifest& manifest);

// Returns the SHA-256 of a whole regular file, or "" if it cannot be read.
std::string FileDigest(int descriptor);
std::string FileDigest(const std::filesystem::path& path);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_MANIFEST_H_
