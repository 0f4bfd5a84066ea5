# Installs the packages of examples/node in a copy of it, and checks its types.
# tools/lint runs ESLint on it.
# shellcheck shell=bash disable=SC2154  # tools/check-clients sets the folders.

install_conda "$installed/conda" nodejs=22.22.3
export PATH=$installed/conda/bin:$PATH

mkdir -p "$built/examples/node"
cp examples/node/*.{js,json} "$built/examples/node"
ln -sfn "$root/proto" "$built/proto"
cd "$built/examples/node" || exit

if ! cmp --silent package-lock.json node_modules/installed; then
  npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier
  cp package-lock.json node_modules/installed
fi
rm -rf types
npm run --silent check
export CLIENT_FOLDER=$PWD
