# Builds examples/rust offline, with the crates that Debian 13 packages. A user
# with Cargo's usual registry needs none of this.
# shellcheck shell=bash disable=SC2154  # tools/check-clients sets the folders.

crate_packages=(librust-anyhow-dev librust-fastrand-dev librust-tonic-build-dev librust-tonic-dev)

# Unpacks the crates and their dependencies into $installed/crates, and installs nothing.
unpack_crates() (
  state=$installed/apt
  rm -rf "$state" "$installed/crates"
  private_apt "$state" deb trixie
  mkdir "$state/debs"
  cd "$state/debs" || exit
  apt=(apt-get -qq --config-file "$state/apt.conf")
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
