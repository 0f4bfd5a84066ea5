# What the scripts share. Source it from bash.
# shellcheck shell=bash

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

cache=${XDG_CACHE_HOME:-$HOME/.cache}/lanesim
checkout_id=$(cksum <<<"$root" | cut -d' ' -f1)

# Where Bazel runs and puts its bazel-* links. Debian's Bazel refuses a path with
# a space, so such a checkout is built through a folder of links to its entries.
workspace=$root
if [[ $root == *' '* ]]; then workspace=$cache/links-$checkout_id; fi

# Where .ci/run puts the checking tools that Debian lacks.
# shellcheck disable=SC2034  # For the scripts that source this one.
checkers=$cache/checkers

# The start of an expression for `find`, which skips what building an example in place leaves.
# shellcheck disable=SC2034
skip_built=(-regextype posix-extended
  -regex '(.*/)?examples/[^/]*/(bazel-[^/]*|node_modules|types|target|Cargo.lock|([^/]*/)?(bin|obj))' -prune -o)

say() {
  printf 'lanesim: %s\n' "$*" >&2
}

# Prints the project's files that match Git's patterns, committed or not.
project_files() {
  git ls-files --cached --others --exclude-standard --deduplicate -- "$@" |
    grep -vxFf <(git ls-files --deleted) || true
}

# Prints the packages of tools/packages.txt for the purposes in the arguments.
packages_for() {
  local purpose package
  while read -r purpose package _; do
    if [[ -z $package || " $* " != *" $purpose "* ]]; then continue; fi
    if [[ $package == bazel-bootstrap ]] && command -v bazel >/dev/null; then continue; fi
    echo "$package"
  done <"$root/tools/packages.txt"
}

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# Installs what is missing for the purposes in the arguments. On another system
# it installs nothing and lets the build try, since the names may differ there.
install_packages() {
  local wanted missing
  mapfile -t wanted < <(packages_for "$@")
  if ! is_debian_12; then
    say "this is not Debian 12, so nothing is installed for you. The build needs Bazel and the equivalents of: ${wanted[*]}"
    command -v bazel >/dev/null || { say "there is no bazel on PATH"; return 1; }
    return
  fi
  mapfile -t missing < <(
    dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null |
      sed -n 's/^installed //p' | grep -vxFf - <(printf '%s\n' "${wanted[@]}")
  )
  if ((${#missing[@]} == 0)); then return; fi

  local as_root=()
  if ((EUID == 0)); then
    say "installing ${missing[*]}"
  elif command -v sudo >/dev/null; then
    say "installing with sudo: ${missing[*]}"
    as_root=(sudo)
  else
    say "there is no sudo here. As root, run: apt-get install ${missing[*]}"
    return 1
  fi
  {
    "${as_root[@]}" apt-get update -qq || say "trying with the package lists as they are"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq --yes --no-install-recommends "${missing[@]}"
  } </dev/null >&2
}

# install_conda FOLDER PACKAGE...: makes the folder hold these packages of
# conda-forge, with their programs in FOLDER/bin.
install_conda() {
  local folder=$1 wanted
  wanted=$(printf '%s\n' "${@:2}")
  if [[ -f $folder/installed && $(<"$folder/installed") == "$wanted" ]]; then return; fi
  command -v micromamba >/dev/null || { say "micromamba must be on PATH, to install ${*:2}"; return 1; }
  rm -rf "$folder"
  micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "${@:2}" </dev/null
  echo "$wanted" >"$folder/installed"
}

# private_apt FOLDER TYPE SUITE: fetches the package lists of one Debian suite into
# the folder, from this machine's mirror and with its keys. TYPE is deb or deb-src.
# `apt-get --config-file FOLDER/apt.conf` then downloads by those lists alone.
private_apt() {
  local mirror
  mirror=$(apt-get indextargets --format "\$(REPO_URI)" 'Label: Debian' | sed -n 1p)
  [[ -n $mirror ]] || { say "apt knows no Debian mirror; run apt-get update"; return 1; }
  mkdir -p "$1"/{lists,archives}/partial
  touch "$1/status"
  echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $3 main" >"$1/sources.list"
  # The hooks would clean and refresh the machine's own caches.
  cat >"$1/apt.conf" <<END
Dir::State "$1";
Dir::State::status "$1/status";
Dir::Cache "$1";
Dir::Etc::SourceList "$1/sources.list";
Dir::Etc::SourceParts "-";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END
  apt-get -qq --config-file "$1/apt.conf" update --error-on=any
}

link_workspace() {
  mkdir -p "$workspace"
  find "$workspace" -maxdepth 1 -xtype l -delete
  find "$root" -mindepth 1 -maxdepth 1 ! -name 'bazel-*' -exec ln -sf -t "$workspace" {} +
}

# run_bazel COMMAND ARGS...: Bazel in the checkout, in WORKSPACE mode whatever
# its version. BAZEL names another program, OUTPUT_BASE another output folder,
# and LANESIM_DISK_CACHE a folder in which builds keep and find their results.
run_bazel() (
  if [[ $workspace != "$root" ]]; then link_workspace; fi
  cd "$workspace" || exit
  bazel=${BAZEL:-bazel}
  # Debian's Bazel 4 gives no number, and knows neither flag.
  major=$("$bazel" --version 2>/dev/null | sed -n 's/^bazel \([0-9]*\)\..*/\1/p')
  flags=()
  if ((${major:-4} >= 7)); then flags+=(--noenable_bzlmod); fi
  if ((${major:-4} >= 8)); then flags+=(--enable_workspace); fi
  if [[ -n ${LANESIM_DISK_CACHE:-} && $1 =~ ^(build|test|run)$ ]]; then flags+=("--disk_cache=$LANESIM_DISK_CACHE"); fi
  exec "$bazel" ${OUTPUT_BASE:+"--output_base=$OUTPUT_BASE"} "$1" "${flags[@]}" "${@:2}" </dev/null
)
