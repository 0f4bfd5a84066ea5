// Plays the matches and runs that standard input asks for, one a line. docs/csharp.md has an example.

using Google.Protobuf;
using Lanesim.Backend;
using Lanesim.V1;

const string Usage = """
    Usage: Lanesim.Backend HOST:PORT[,HOST:PORT...], with these lines on standard input:
      match CATALOG SEED REPLAY PLAYER GHOST...
      run SEED GHOST...
    """;

if (args is not [string addresses]) return Fail(Usage);
try
{
    using var client = new Client(addresses.Split(','), caller: "csharp-example");
    while (Console.ReadLine() is string line)
    {
        switch (line.Trim().Split(' '))
        {
            case ["match", string catalog, string seed, string replay, .. string[] decks] when ulong.TryParse(seed, out ulong number):
                await GhostMatch.PlayAsync(client, catalog, number, replay, Array.ConvertAll(decks, ReadDeck));
                break;
            case ["run", string seed, .. string[] ghosts] when ulong.TryParse(seed, out ulong number):
                await WholeRun.PlayAsync(client, number, Array.ConvertAll(ghosts, ReadDeck));
                break;
            default:
                return Fail(Usage);
        }
    }
    return 0;
}
catch (CallException error)
{
    return Fail($"{(error.Reason == Reason.Unspecified ? error.Code : error.Reason.ProtoName())}: {error.Message}");
}
catch (Exception error) when (error is IOException or InvalidDataException or UnauthorizedAccessException or UriFormatException)
{
    return Fail(error.Message);
}

static Deck ReadDeck(string path)
{
    try
    {
        return Deck.Parser.ParseJson(File.ReadAllText(path));
    }
    catch (IOException error) when (error is InvalidJsonException or InvalidProtocolBufferException)
    {
        throw new InvalidDataException($"{path}: {error.Message}");
    }
}

static int Fail(string message)
{
    Console.Error.WriteLine(message);
    return 1;
}
