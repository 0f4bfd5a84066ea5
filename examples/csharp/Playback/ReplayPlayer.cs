#nullable enable

namespace Lanesim.Playback
{
    // Inside the namespace, these win over a game's own global types, such as an Event or a Side.
    using System;
    using System.IO;
    using Lanesim.V1;

    /// <summary>
    /// Applies a replay's events to its initial state. It needs no rules and no catalog, since each
    /// event gives the new value of what it changes. To go back in time, make a new player.
    /// </summary>
    public sealed class ReplayPlayer
    {
        public const uint NewestFormat = 1;

        // Ids 1 and 2 are the sides' banners, which have no state.
        private const int FirstUnitId = 3;

        private readonly Replay _replay;
        private int _next;

        /// <summary>The player never changes the replay, and the caller must not either.</summary>
        /// <exception cref="NotSupportedException">Only a newer player can play it.</exception>
        /// <exception cref="InvalidDataException">The replay is incomplete.</exception>
        public ReplayPlayer(Replay replay)
        {
            RequirePlayable(replay);
            _replay = replay;
            State = replay.InitialState.Clone();
        }

        /// <summary>The battle as it stands, for reading only. Each step changes it in place.</summary>
        public BattleState State { get; }

        public int DurationMs => _replay.Events[_replay.Events.Count - 1].TimeMs;

        public bool Ended => _next == _replay.Events.Count;

        /// <summary>If this is false once the battle has ended, the replay is damaged.</summary>
        public bool ReachedFinalState => Ended && State.Equals(_replay.FinalState);

        /// <summary>Returns the unit with that id, or null for a banner and for 0.</summary>
        public UnitState? FindUnit(int id) =>
            id >= FirstUnitId && id - FirstUnitId < State.Units.Count ? State.Units[id - FirstUnitId] : null;

        /// <summary>Applies the next event and returns it, or returns null after the end.</summary>
        /// <exception cref="InvalidDataException">The event cannot be applied.</exception>
        public Event? Step()
        {
            if (Ended) return null;
            Event next = _replay.Events[_next];
            Apply(next);
            State.TimeMs = next.TimeMs;
            _next++;
            return next;
        }

        /// <summary>
        /// Applies the events up to and including that time, and calls <paramref name="applied"/>
        /// after each. A time in the past does nothing.
        /// </summary>
        public void AdvanceTo(int timeMs, Action<Event>? applied = null)
        {
            while (!Ended && _replay.Events[_next].TimeMs <= timeMs)
            {
                Event next = Step()!;
                applied?.Invoke(next);
            }
            if (!Ended) State.TimeMs = Math.Max(State.TimeMs, timeMs);
        }

        private static void RequirePlayable(Replay replay)
        {
            if (replay.FormatVersion > NewestFormat)
            {
                throw new NotSupportedException(
                    $"The replay has format {replay.FormatVersion}, and this player reads up to format {NewestFormat}.");
            }
            int count = replay.Events.Count;
            if (replay.FormatVersion == 0 || replay.InitialState == null || replay.FinalState == null
                || count == 0 || replay.Events[count - 1].End == null)
            {
                throw new InvalidDataException("The replay lacks its format version, a state or its end.");
            }
            for (int index = 0; index < count; index++)
            {
                // Protobuf leaves the kind empty if the generated messages do not know it.
                if (replay.Events[index].KindCase == Event.KindOneofCase.None) throw UnknownKind(index);
            }
        }

        private static NotSupportedException UnknownKind(int index) =>
            new NotSupportedException($"The replay's events[{index}] is of a kind that is newer than this player.");

        private void Apply(Event e)
        {
            switch (e.KindCase)
            {
                case Event.KindOneofCase.Damage:
                    Target(e).Hp = e.Damage.Hp;
                    SetShields(Target(e), e.Damage.LastingShield, e.Damage.TimedShield);
                    break;
                case Event.KindOneofCase.Heal:
                    Target(e).Hp = e.Heal.Hp;
                    break;
                case Event.KindOneofCase.Revive:
                    Target(e).Hp = e.Revive.Hp;
                    break;
                case Event.KindOneofCase.Shield:
                    SetShields(Target(e), e.Shield.LastingShield, e.Shield.TimedShield);
                    break;
                case Event.KindOneofCase.ShieldEnded:
                    Target(e).TimedShield = 0;
                    break;
                case Event.KindOneofCase.ShieldsStripped:
                    SetShields(Target(e), 0, 0);
                    break;
                case Event.KindOneofCase.Ward:
                    Target(e).Wards = e.Ward.Wards;
                    break;
                case Event.KindOneofCase.Energy:
                    Pool(e).Energy = e.Energy.Energy_;
                    Pool(e).FreeCasts = e.Energy.FreeCasts;
                    break;
                case Event.KindOneofCase.StatusGained:
                    GainStatus(Target(e), e.StatusGained);
                    break;
                case Event.KindOneofCase.StatusEnded:
                    RemoveStatus(Target(e), e.StatusEnded.Status);
                    break;
                case Event.KindOneofCase.StatChange:
                    Target(e).Hp = e.StatChange.Hp;
                    Target(e).Stats = e.StatChange.After?.Clone();
                    break;
                case Event.KindOneofCase.Summon:
                    State.Units.Add(e.Summon.Clone());
                    Move(Target(e), int.MaxValue, e.Summon.Place);
                    break;
                case Event.KindOneofCase.Reposition:
                    Target(e).Lane = e.Reposition.Lane;
                    Move(Target(e), Target(e).Place, e.Reposition.Place);
                    break;
                case Event.KindOneofCase.Freeze:
                    Target(e).AttacksHeldUntilMs = e.Freeze.AttacksHeldUntilMs;
                    Target(e).SkillsHeldUntilMs = e.Freeze.SkillsHeldUntilMs;
                    break;
                case Event.KindOneofCase.Death:
                    Die(Target(e));
                    break;
                // These are for display. Their consequences follow as events of their own.
                case Event.KindOneofCase.Attack:
                case Event.KindOneofCase.Dodge:
                case Event.KindOneofCase.Aura:
                case Event.KindOneofCase.Skill:
                case Event.KindOneofCase.StatusTicked:
                case Event.KindOneofCase.Mimic:
                case Event.KindOneofCase.SummonRefused:
                case Event.KindOneofCase.Order:
                case Event.KindOneofCase.End:
                    break;
                default:
                    throw UnknownKind(_next);
            }
        }

        private UnitState Target(Event e) =>
            FindUnit(e.Target)
            ?? throw new InvalidDataException($"The replay's events[{_next}] targets {e.Target}, which is no unit.");

        private PoolState Pool(Event e) =>
            Target(e).Pool
            ?? throw new InvalidDataException($"The replay's events[{_next}] targets {e.Target}, which has no pool.");

        private static void SetShields(UnitState unit, int lasting, int timed)
        {
            unit.LastingShield = lasting;
            unit.TimedShield = timed;
        }

        private static void GainStatus(UnitState unit, CarriedStatus gained)
        {
            RemoveStatus(unit, gained.Status);
            // The order is that of the ids' bytes, whatever the device's language.
            int at = 0;
            while (at < unit.Statuses.Count && string.CompareOrdinal(unit.Statuses[at].Status, gained.Status) < 0) at++;
            unit.Statuses.Insert(at, gained.Clone());
        }

        private static void RemoveStatus(UnitState unit, string status)
        {
            for (int at = unit.Statuses.Count - 1; at >= 0; at--)
            {
                if (unit.Statuses[at].Status == status) unit.Statuses.RemoveAt(at);
            }
        }

        // The unit's allies, dead ones included, close the gap that it leaves and open one for it.
        // A summon comes from behind them all.
        private void Move(UnitState unit, int from, int to)
        {
            foreach (UnitState ally in State.Units)
            {
                if (ally.Side != unit.Side || ally.Id == unit.Id) continue;
                if (ally.Place > from) ally.Place--;
                if (ally.Place >= to) ally.Place++;
            }
            unit.Place = to;
        }

        private static void Die(UnitState unit)
        {
            unit.Dead = true;
            unit.Stats = null;
            SetShields(unit, 0, 0);
            unit.Statuses.Clear();
            unit.AttacksHeldUntilMs = 0;
            unit.SkillsHeldUntilMs = 0;
            unit.Wards = 0;
            unit.Pool = null;
        }
    }
}
