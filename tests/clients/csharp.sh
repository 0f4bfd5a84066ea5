# Builds and lints the C# examples, with no NuGet server and no output in the checkout.
# shellcheck shell=bash disable=SC2154  # tools/check-clients sets the folders.

# This SDK holds .NET Standard 2.1's reference assemblies. Its tools need ASP.NET's runtime.
install_conda "$installed/sdk" dotnet-sdk=8.0.408 dotnet-aspnetcore=8.0.15
export DOTNET_ROOT=$installed/sdk/lib/dotnet
export PATH=$DOTNET_ROOT:$PATH DOTNET_CLI_HOME=$installed/home XDG_DATA_HOME=$installed/home

# .NET must contact nobody, and leave no server running.
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_NOLOGO=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_EnableDiagnostics=0
export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false NuGetAudit=false
# MSBuild reads its properties from the environment too.
export RestoreSources=$installed/feed NUGET_PACKAGES=$installed/packages ArtifactsPath=$built
# Otherwise each assembly names the commit, and a new commit rebuilds them all.
export EnableSourceControlManagerQueries=false

# Downloads Debian's source package of protobuf, and packs its C# library into the feed.
pack_protobuf() (
  work=$(mktemp -d)
  trap 'rm -r "$work"' EXIT
  cd "$work" || exit
  private_apt "$work/apt" deb-src bookworm
  apt-get -qq --config-file "$work/apt/apt.conf" source --download-only protobuf
  tar --extract --file protobuf_"$1".orig.tar.* --wildcards --strip-components=3 '*/csharp/src/Google.Protobuf'
  dotnet pack "$root/tests/clients/csharp/Protobuf" --verbosity quiet --output "$RestoreSources" \
    --artifacts-path "$work/artifacts" -p:Version="$1" -p:ProtobufSource="$work/Google.Protobuf"
)

mkdir -p "$RestoreSources"
protobuf_version=$(protoc --version | cut -d' ' -f2)
if [[ ! -f $RestoreSources/Google.Protobuf.$protobuf_version.nupkg ]]; then pack_protobuf "$protobuf_version"; fi

# The build runs the analysers, and the test's build includes the player's.
for project in examples/csharp/Backend tests/clients/csharp/PlaybackTest; do
  dotnet build "$project" --verbosity quiet -warnaserror -maxcpucount:1
done
for folder in examples/csharp tests/clients/csharp; do
  dotnet format whitespace --folder "$folder" --verify-no-changes
done
export CSHARP_PROGRAMS=$built/bin
