# Builds examples/rust offline, with the crates that Debian 13 packages. A user
# with Cargo's usual registry needs none of this.
# shellcheck shell=bash disable=SC2154  # tools/check-clients sets the folders.

crate_packages=(librust-anyhow-dev librust-fastrand-dev librust-tonic-build-dev librust-tonic-dev)

# Unpacks the crates and their dependencies into $installed/crates. It uses this
# machine's Debian mirror and keys, but package lists of its own, and installs nothing.
unpack_crates() (
  mirror=$(apt-get indextargets --format "\$(REPO_URI)" 'Label: Debian' | sed -n 1p)
  [[ -n $mirror ]] || { say "apt knows no Debian mirror; run apt-get update"; exit 1; }
  state=$installed/apt
  rm -rf "$state" "$installed/crates"
  mkdir -p "$state"/{lists/partial,archives/partial,debs}
  cd "$state/debs" || exit
  touch "$state/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$state/sources.list"
  # The hooks would clean and refresh the machine's own caches.
  cat >"$state/apt.conf" <<END
Dir::State "$state";
Dir::State::status "$state/status";
Dir::Cache "$state";
Dir::Etc::SourceList "$state/sources.list";
Dir::Etc::SourceParts "-";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END
  apt=(apt-get -qq --config-file "$state/apt.conf")
  "${apt[@]}" update --error-on=any
  "${apt[@]}" install --simulate --no-install-recommends "${crate_packages[@]}" |
    awk '$1 == "Inst" && $2 ~ /^librust-/ { print $2 }' | xargs "${apt[@]}" download
  for deb in *.deb; do dpkg-deb --extract "$deb" unpacked; done
  echo "${crate_packages[*]}" >unpacked/packages
  mv unpacked "$installed/crates"
  rm -r "$state"
)

install_conda "$installed/conda" rust=1.96.0
grep -qsxF "${crate_packages[*]}" "$installed/crates/packages" || unpack_crates

# A copy keeps Cargo.lock, which names Debian's versions, out of the checkout.
mkdir -p "$built/examples/rust"
cp -pr examples/rust/{*.toml,build.rs,src} "$built/examples/rust"
ln -sfn "$root/proto" "$built/proto"
cd "$built/examples/rust" || exit

export PATH=$installed/conda/bin:$PATH CARGO_HOME=$installed/cargo CARGO_PROFILE_DEV_DEBUG=false
mkdir -p "$CARGO_HOME"
cat >"$CARGO_HOME/config.toml" <<END
net.offline = true
source.crates-io.replace-with = "debian"
source.debian.directory = "$installed/crates/usr/share/cargo/registry"
END
cargo fmt --check
# Clippy stands in for rustc on our own crate, so the dependencies are compiled only once.
RUSTC_WORKSPACE_WRAPPER=$installed/conda/bin/clippy-driver CLIPPY_ARGS=-Dwarnings cargo build --quiet
export CLIENT=$PWD/target/debug/lanesim-client
