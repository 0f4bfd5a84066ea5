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

# Sets BAZEL, unless it is set, to the first Bazel on PATH that can build lanesim.
# Says why it passes over any other, and fails if none is left.
choose_bazel() {
  local program version
  # Bazelisk would prefer this to .bazeliskrc, and Debian's launcher would refuse it.
  unset USE_BAZEL_VERSION
  if [[ -n ${BAZEL:-} ]]; then return; fi
  while read -r program; do
    version=$(cd "$root" && "$program" --version </dev/null 2>/dev/null | sed -n 's/^bazel //p') || true
    case $version in
      # Debian's Bazel 4 gives no number.
      no_version | [4-7].*)
        export BAZEL=$program
        return
        ;;
      '') say "passing over $program, since \`$program --version\` fails" ;;
      *) say "passing over $program, since it is Bazel $version, and this WORKSPACE needs Bazel 4 to 7" ;;
    esac
  done < <(type -ap bazel bazelisk | xargs -d '\n' --no-run-if-empty stat --dereference --format '%d:%i %n' |
    awk '!seen[$1]++' | cut -d' ' -f2-)
  return 1
}

# Succeeds if the argument, the text of /etc/debian_version, is that of Debian 12 or
# later, or of a system that derives from one. Ubuntu names the Debian that was in
# the making: 24.04 says trixie/sid, and 22.04, which is too old, bookworm/sid.
is_recent_debian() {
  case $1 in
    stretch/sid | buster/sid | bullseye/sid | bookworm/sid) return 1 ;;
    */sid | 1[2-9]* | [2-9][0-9]*) return 0 ;;
    *) return 1 ;;
  esac
}

# Prints the packages of tools/packages.txt for the purposes in the arguments.
packages_for() {
  local purpose package
  while read -r purpose package _; do
    if [[ -z $package || " $* " != *" $purpose "* ]]; then continue; fi
    if [[ $package == bazel-bootstrap && -n ${BAZEL:-} ]]; then continue; fi
    # Ubuntu's Chromium is a snap, which cannot read the tests' files.
    if [[ $package == chromium ]] && grep -qsE '^ID(_LIKE)?=.*ubuntu' /etc/os-release; then continue; fi
    echo "$package"
  done <"$root/tools/packages.txt"
}

# Installs what is missing for the purposes in the arguments, and chooses a Bazel
# if `run` is among them. On another system, or with LANESIM_INSTALL=no, it installs
# nothing, and the build itself names what it lacks.
install_packages() {
  local installs=
  if [[ ${LANESIM_INSTALL:-} != no ]] && is_recent_debian "$(cat /etc/debian_version 2>/dev/null)"; then installs=yes; fi
  # Debian's Bazel is installed unless another Bazel is in its place.
  if [[ " $* " == *" run "* ]] && ! choose_bazel && [[ -z $installs || -e /usr/bin/bazel ]]; then
    say "there is no Bazel 4 to 7 on PATH. Install bazelisk, which takes the right one; docs/building.md says what else is needed."
    return 1
  fi
  if [[ -z $installs ]]; then return; fi
  install_with_apt "$@" || return
  if [[ " $* " == *" run "* ]]; then export BAZEL=${BAZEL:-/usr/bin/bazel}; fi
}

install_with_apt() {
  local wanted missing
  mapfile -t wanted < <(packages_for "$@")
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
  choose_bazel || { say "there is no Bazel 4 to 7 on PATH"; exit 1; }
  if [[ $workspace != "$root" ]]; then link_workspace; fi
  cd "$workspace" || exit
  # Bazel 4 to 6 would look for packages under this link, if another Bazel made it.
  if [[ -L bazel-${PWD##*/} && " $* " == *' //... '* ]]; then rm -f "bazel-${PWD##*/}"; fi
  flags=()
  # Bazel 4 does not know this flag.
  if [[ $("$BAZEL" --version 2>/dev/null) == *'bazel 7.'* ]]; then flags+=(--noenable_bzlmod); fi
  if [[ -n ${LANESIM_DISK_CACHE:-} && $1 =~ ^(build|test|run)$ ]]; then flags+=("--disk_cache=$LANESIM_DISK_CACHE"); fi
  exec "$BAZEL" ${OUTPUT_BASE:+"--output_base=$OUTPUT_BASE"} "$1" "${flags[@]}" "${@:2}" </dev/null
)
