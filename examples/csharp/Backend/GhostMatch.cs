using Google.Protobuf;
using Lanesim.V1;

namespace Lanesim.Backend;

internal static class GhostMatch
{
    // While a new catalog rolls out, a match's two calls may meet servers that hold different ones.
    private const int MaxRepins = 30;

    /// <summary>Plays the first deck against the first legal one of the others, and stores the replay.</summary>
    public static async Task PlayAsync(Client client, string catalogVersion, ulong seed, string replayPath, Deck[] decks)
    {
        BattleResult? result = null;
        for (int repins = 0; result == null; repins++)
        {
            try
            {
                result = await FightAsync(client, repins == 0 ? catalogVersion : "", seed, decks);
            }
            catch (CallException error) when (error.Reason == Reason.CatalogNotHeld && repins < MaxRepins)
            {
                Console.WriteLine("repinned");
            }
        }
        Store(result.Replay, replayPath);

        // Any server can verify the stored replay, at any later time.
        var stored = new VerifyReplayRequest { Replay = Replay.Parser.ParseFrom(File.ReadAllBytes(replayPath)) };
        var verified = await client.CallAsync<VerifyReplayResponse>("BattleService/VerifyReplay", stored);
        Console.WriteLine($"done {result.Outcome.ProtoName()} {verified.Verdict.ProtoName()}");
    }

    private static async Task<BattleResult> FightAsync(Client client, string catalogVersion, ulong seed, Deck[] decks)
    {
        // A stored ghost may name a unit that has since left the catalog.
        var validated = await client.CallAsync<ValidateDecksResponse>(
            "BattleService/ValidateDecks", new ValidateDecksRequest { Decks = { decks }, CatalogVersion = catalogVersion });
        foreach (DeckFault fault in validated.Faults)
        {
            Console.WriteLine($"fault {fault.Reason.ProtoName()} {fault.Field} {fault.Value}");
        }
        Deck ghost = decks.Where((_, index) => index > 0 && validated.Faults.All(fault => fault.Deck != index)).FirstOrDefault()
            ?? throw new InvalidDataException("None of the ghosts is legal.");

        // The pin keeps a roll-out from changing the catalog between the two calls.
        var battle = new SimulateRequest { DeckA = decks[0], DeckB = ghost, Seed = seed, CatalogVersion = validated.CatalogVersion };
        return (await client.CallAsync<SimulateResponse>("BattleService/Simulate", battle)).Result;
    }

    // A reader finds the whole file or none, even after a crash.
    private static void Store(Replay replay, string path)
    {
        string partial = $"{path}.{Guid.NewGuid()}";
        using (FileStream file = File.Create(partial))
        {
            replay.WriteTo(file);
            file.Flush(flushToDisk: true);
        }
        File.Move(partial, path, overwrite: true);
    }
}
