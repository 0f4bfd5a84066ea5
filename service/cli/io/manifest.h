// The hidden file in which a folder of output lists what lanesim wrote there,
// so that the next command can tell those files from edited and foreign ones.
// A line holds a file's SHA-256, the kind of output and the file's name.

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

// By the file's name.
using Manifest = std::map<std::string, ManifestEntry>;

// Whatever is missing or cannot be understood is left out.
Manifest ReadManifest(const std::filesystem::path& folder);

std::string ManifestText(const Manifest& manifest);

// The digest of a whole regular file, or "" if it cannot be read.
std::string FileDigest(int descriptor);
std::string FileDigest(const std::filesystem::path& path);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_MANIFEST_H_
