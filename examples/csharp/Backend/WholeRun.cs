using Lanesim.V1;

namespace Lanesim.Backend;

internal static class WholeRun
{
    /// <summary>
    /// Plays a run to its end. A real backend stores the state after each step, and shows the
    /// player only its view and the choices.
    /// </summary>
    public static async Task PlayAsync(Client client, ulong seed, Deck[] ghosts)
    {
        var start = await client.CallAsync<StartRunResponse>("RunService/StartRun", new StartRunRequest { Seed = seed });
        (RunState state, IList<RunChoice> choices) = (start.State, start.Choices);
        while (choices.Count > 0)
        {
            ApplyChoiceResponse step = choices.Any(choice => choice.Move == Move.Leave)
                ? await ShopAsync(client, state)
                : await ApplyAsync(client, state, choices[0], choices[0].Move == Move.FightGhost ? ghosts : []);
            if (step.GhostChoice is GhostChoice met) Console.WriteLine(met.HasChosen ? $"ghost {met.Chosen}" : "stand-in");
            (state, choices) = (step.State, step.Choices);
        }
        Console.WriteLine($"done day {state.View.Day} wins {state.View.Wins} gold {state.View.Gold}");
    }

    // This player asks for the first offer without a look at its price.
    private static async Task<ApplyChoiceResponse> ShopAsync(Client client, RunState state)
    {
        try
        {
            if (state.View.Offers.Count > 0) return await ApplyAsync(client, state, new RunChoice { Move = Move.Buy, Index = 0 });
        }
        catch (CallException error) when (error.Reason == Reason.NotEnoughGold)
        {
            Console.WriteLine("too dear");
        }
        return await ApplyAsync(client, state, new RunChoice { Move = Move.Leave });
    }

    private static Task<ApplyChoiceResponse> ApplyAsync(Client client, RunState state, RunChoice choice, params Deck[] ghosts) =>
        client.CallAsync<ApplyChoiceResponse>(
            "RunService/ApplyChoice", new ApplyChoiceRequest { State = state, Choice = choice, Ghosts = { ghosts } });
}
