// `lanesim completion` prints a script that completes commands and flags in
// Bash.

#include <string>

#include "absl/strings/str_cat.h"
#include "service/cli/commands/commands.h"
#include "service/cli/flags/command.h"
#include "service/cli/io/streams.h"

namespace lanesim::cli {
namespace {

// The script finds the command that has been typed so far, and looks up its
// flags or subcommands in the two arrays that ListWords fills. If there are
// none, Bash completes file names.
constexpr char kCompleter[] = R"bash(  local path=lanesim word
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ -n ${flags[$path $word]+known} ]]; then path="$path $word"; fi
  done
  local typed=${COMP_WORDS[COMP_CWORD]} words=
  if [[ $typed == -* ]]; then
    words=${flags[$path]}
  elif [[ $path == *"${COMP_WORDS[COMP_CWORD - 1]}" || $COMP_CWORD == 1 ]]; then
    words=${commands[$path]}
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}
complete -o default -F _lanesim lanesim
)bash";

void ListWords(const Command& command, const std::string& path,
               std::string& script) {
  absl::StrAppend(&script, "  flags['", path, "']='--help",
                  path == "lanesim" ? " --version" : "");
  for (const Flag& flag : command.flags) {
    if (!flag.positional()) absl::StrAppend(&script, " ", flag.name);
  }
  absl::StrAppend(&script, "'\n  commands['", path, "']='");
  for (const Command& sub : command.subcommands)
    absl::StrAppend(&script, sub.name, " ");
  script += "'\n";
  for (const Command& sub : command.subcommands)
    ListWords(sub, path + " " + sub.name, script);
}

}  // namespace

Command CompletionCommand(const Command& root) {
  return {
      .name = "completion",
      .summary = "Print the script that completes commands and flags in Bash",
      .examples = {"lanesim completion > lanesim.bash",
                   "source <(lanesim completion)"},
      .run = [&root] {
        std::string script =
            "# shellcheck shell=bash\n_lanesim() {\n  local -A flags "
            "commands\n";
        ListWords(root, root.name, script);
        return Print(script + kCompleter);
      }};
}

}  // namespace lanesim::cli
