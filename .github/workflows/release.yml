name: Release

on:
  push:
    tags: ["v*"]

permissions: {}

jobs:
  build:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    # The downloads need a glibc as new as that of the system that builds them.
    container:
      image: debian:12
      options: --init
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: tools/release dist --config=strict
      - name: Refuse a tag that is not the program's version
        run: |
          version=$(bazel-bin/lanesim --version | awk 'NR == 1 { print $2 }')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but service/server/build_info.h says $version."
            exit 1
          fi
      # It packs the same commit again, which gives the same bytes.
      - run: tools/check-release
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: dist/
          if-no-files-found: error

  # Only this job may write, and it runs none of the project's code.
  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: release
      - run: sha256sum --check SHA256SUMS
      - name: Attach the files to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          pages=$GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME
          gh release create "$GITHUB_REF_NAME" ./* --verify-tag --title "lanesim ${GITHUB_REF_NAME#v}" \
            --notes "See [what changed]($pages/CHANGELOG.md), and [which file to take]($pages/docs/install.md)."
