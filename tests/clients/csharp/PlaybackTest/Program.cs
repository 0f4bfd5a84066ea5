// PlaybackTest FILE...: tests the replay player on these replays, which must together hold every
// kind of event. It stops at the first failure.

using System.Globalization;
using System.Runtime.CompilerServices;
using Google.Protobuf;
using Lanesim.Playback;
using Lanesim.V1;
using Action = System.Action;
using Kind = Lanesim.V1.Event.KindOneofCase;

string subject = "The files";
try
{
    Replay[] replays = Array.ConvertAll(args, Read);
    foreach ((string path, Replay replay) in args.Zip(replays))
    {
        subject = path;
        Replay before = replay.Clone();
        if (FirstDisagreement(replay) is string found) throw new InvalidDataException(found);
        AdvancesByFrames(replay);
        Require(replay.Equals(before));
    }
    subject = "The replays together";
    EveryKindOccurs(replays);
    EveryChangeIsChecked(replays);
    subject = $"A changed copy of {args[0]}";
    NoticesTampering(replays[0]);
    RefusesWhatItCannotPlay(replays[0]);
    SortsStatusesTheSameInAnyLanguage(replays[0]);
    Console.WriteLine($"played {replays.Length} replays with {replays.Sum(replay => replay.Events.Count)} events");
    return 0;
}
catch (Exception error)
{
    Console.Error.WriteLine($"{subject}: {error}");
    return 1;
}

static Replay Read(string path) =>
    Path.GetExtension(path) == ".json" ? Replay.Parser.ParseJson(File.ReadAllText(path)) : Replay.Parser.ParseFrom(File.ReadAllBytes(path));

// Steps through the replay, and returns null if the player's state always agrees with it.
static string? FirstDisagreement(Replay replay)
{
    var player = new ReplayPlayer(replay);
    foreach (Event next in replay.Events)
    {
        Require(!player.Ended && !player.ReachedFinalState);
        UnitState? target = player.FindUnit(next.Target);
        if (target != null && !Follows(next, target)) return $"{next} cannot follow {target}";
        Require(ReferenceEquals(player.Step(), next));
    }
    Require(player.Ended && player.Step() == null);
    return player.State.Equals(replay.FinalState) ? null : $"{player.State} is not the final state";
}

// Later events and deaths overwrite most of a state, so the final one would hide many mistakes.
// But many events also say something about the state that they meet.
static bool Follows(Event e, UnitState unit) => e.KindCase switch
{
    Kind.Damage => unit.Hp == e.Damage.Hp + e.Damage.Lost
        && unit.LastingShield + unit.TimedShield == e.Damage.LastingShield + e.Damage.TimedShield + e.Damage.Absorbed,
    Kind.Heal => unit.Hp == e.Heal.Hp - e.Heal.Gained,
    Kind.Revive or Kind.Death => unit.Hp == 0 && !unit.Dead,
    Kind.ShieldEnded => unit.TimedShield == e.ShieldEnded.Amount,
    Kind.ShieldsStripped => unit.LastingShield + unit.TimedShield == e.ShieldsStripped.Amount,
    Kind.Ward => !e.Ward.Blocked || unit.Wards == e.Ward.Wards + 1,
    Kind.Energy => unit.Pool.Energy == e.Energy.Energy_ - e.Energy.Change,
    Kind.StatusTicked => unit.Statuses.Contains(e.StatusTicked),
    Kind.StatusEnded => unit.Statuses.Any(carried => carried.Status == e.StatusEnded.Status),
    Kind.StatChange => unit.Stats.Equals(e.StatChange.Before),
    _ => true,
};

static void AdvancesByFrames(Replay replay)
{
    var player = new ReplayPlayer(replay);
    var applied = new List<Event>();
    // Many events fall exactly on a multiple of this frame's length.
    for (int now = 0; !player.Ended; now += 50)
    {
        player.AdvanceTo(now, applied.Add);
        player.AdvanceTo(now - 1, applied.Add);
        Require(player.State.TimeMs == Math.Min(now, player.DurationMs));
        Require(applied.Count == 0 || applied[^1].TimeMs <= now);
        Require(player.Ended || replay.Events[applied.Count].TimeMs > now);
    }
    Require(applied.SequenceEqual(replay.Events) && player.ReachedFinalState);
}

static void EveryKindOccurs(Replay[] replays)
{
    IEnumerable<Kind> seen = replays.SelectMany(replay => replay.Events, (_, e) => e.KindCase);
    Kind[] unseen = Enum.GetValues<Kind>().Except(seen.Append(Kind.None)).ToArray();
    Require(unseen.Length == 0, $"every kind occurs, but no replay has {string.Join(", ", unseen)}");
}

// Shows that these replays would catch a player that ignored any kind of event that changes a unit.
// The player itself throws at a unit that was never summoned.
static void EveryChangeIsChecked(Replay[] replays)
{
    Kind[] forDisplay = [Kind.Attack, Kind.Dodge, Kind.Aura, Kind.Skill, Kind.StatusTicked, Kind.Mimic, Kind.SummonRefused, Kind.Order, Kind.End];
    foreach (Kind kind in Enum.GetValues<Kind>().Except([Kind.None, Kind.Summon, .. forDisplay]))
    {
        IEnumerable<Replay> without = replays.Select(replay => WithEvents(replay, replay.Events.Where(e => e.KindCase != kind)));
        Require(without.Any(replay => FirstDisagreement(replay) != null), $"some replay needs its {kind} events");
    }
}

static void NoticesTampering(Replay honest)
{
    Require(Play(honest).ReachedFinalState);
    Action<Replay>[] changes =
    [
        replay => replay.Events.Last(e => e.Damage != null).Damage.Hp++,
        replay => replay.Events.Remove(replay.Events.Last(e => e.Death != null)),
        replay => replay.Events[^1].TimeMs++,
        replay => replay.InitialState.Units[0].Stars++,
        replay => replay.FinalState.Units[0].Hp++,
    ];
    foreach (Action<Replay> change in changes)
    {
        Replay tampered = honest.Clone();
        change(tampered);
        Require(!Play(tampered).ReachedFinalState);
    }
}

static void RefusesWhatItCannotPlay(Replay honest)
{
    Throws<NotSupportedException>("format 2", () => Play(new Replay(honest) { FormatVersion = 2 }));
    Throws<NotSupportedException>("format 2", () => Play(new Replay { FormatVersion = 2 }));
    // These bytes are an empty message in field 100.
    Event newer = Event.Parser.ParseFrom([0xA2, 0x06, 0x00]);
    Throws<NotSupportedException>("events[0]", () => _ = new ReplayPlayer(WithEvents(honest, honest.Events.Prepend(newer))));
    foreach (int target in new[] { int.MinValue, 0, 2, 3 + honest.InitialState.Units.Count })
    {
        var stray = new Event { Target = target, Death = new Death() };
        Throws<InvalidDataException>($"events[0] targets {target}", () => Play(WithEvents(honest, honest.Events.Prepend(stray))));
    }
    var gain = new Event { Target = 3, Energy = new Energy() };
    Throws<InvalidDataException>("has no pool", () => Play(WithEvents(honest, honest.Events.Prepend(gain))));
    Throws<InvalidDataException>("lacks", () => Play(WithEvents(honest, honest.Events.SkipLast(1))));

    byte[] whole = honest.ToByteArray();
    for (int length = 0; length < whole.Length; length++)
    {
        try
        {
            Replay cut = Replay.Parser.ParseFrom(whole, 0, length);
            Throws<InvalidDataException>("lacks", () => Play(cut));
        }
        catch (InvalidProtocolBufferException)
        {
            // Protobuf itself notices a cut in the middle of a field.
        }
    }
}

static void SortsStatusesTheSameInAnyLanguage(Replay honest)
{
    // Danish puts "aa" after "z", and most languages put "_" before the digits.
    CultureInfo.CurrentCulture = new CultureInfo("da-DK");
    string[] sorted = ["a1", "a_", "aa", "z"];
    IEnumerable<Event> gains = sorted.Reverse().Select(id => new Event { Target = 3, StatusGained = new CarriedStatus { Status = id } });
    ReplayPlayer player = Play(WithEvents(honest, gains.Append(honest.Events[^1])));
    Require(player.State.Units[0].Statuses.Select(carried => carried.Status).SequenceEqual(sorted));
}

static Replay WithEvents(Replay replay, IEnumerable<Event> events) =>
    new() { FormatVersion = replay.FormatVersion, InitialState = replay.InitialState, Events = { events }, FinalState = replay.FinalState };

static ReplayPlayer Play(Replay replay)
{
    var player = new ReplayPlayer(replay);
    player.AdvanceTo(int.MaxValue);
    return player;
}

static void Throws<TException>(string words, Action action)
    where TException : Exception
{
    try
    {
        action();
    }
    catch (TException error) when (error.Message.Contains(words))
    {
        return;
    }
    Require(false, $"a {typeof(TException).Name} says \"{words}\"");
}

static void Require(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
{
    if (!holds) throw new InvalidOperationException($"It is not true that {claim}.");
}
