using System;
using System.Linq;

namespace Graft.Tests;

internal sealed class ValueTests : Rig
{
    private const string Idle = "{'type': 'AlwaysSuccess'}";

    private enum Stance : byte { Stand, LieLow }

    private struct Spread
    {
        public bool IsWide;
        public float Angle { get; set; }
    }

    private struct Loadout
    {
        public bool IsDrawn;
        public Stance Stance;
        public Spread Spread;
        public EntityId Owner;
        public Vec3 Aim;
    }

    private sealed class Unknown;

    public void EachBuiltinTypeIsWrittenAndReadBack()
    {
        Start(Idle, @"'blackboard': {'b': {'type': 'bool'}, 'n': {'type': 'int'}, 'x': {'type': 'float'}, 's': {'type': 'string'},
            'v': {'type': 'vec3'}, 'e': {'type': 'entity'}, 't': {'type': 'tree'}, 'l': {'type': 'string[]'}},");
        void RoundTrip<T>(string name, T value, string json)
        {
            Agent.Set(new Key<T>(name), value);
            Expect.Equal(Agent.Get(new Key<Json>(name)).Text, json.Replace('\'', '"'));
            Expect.Equal(value is Array ? value : Agent.Get(new Key<T>(name)), value);
        }
        RoundTrip("b", true, "true");
        RoundTrip("n", long.MinValue, "-9223372036854775808");
        Expect.Equal(Agent.Get(new Key<int>("n")), int.MinValue);
        RoundTrip("x", 0.5f, "0.5");
        RoundTrip("s", "守衛\0😀", "'守衛\\u0000😀'");
        RoundTrip("s", "", "''");
        RoundTrip("v", new Vec3(1, 2, 3), "[1.0,2.0,3.0]");
        RoundTrip("e", (EntityId)ulong.MaxValue, "18446744073709551615");
        RoundTrip("t", new TreePath("main.tree.json"), "'main.tree.json'");
        string[] words = ["a", ""];
        RoundTrip("l", words, "['a','']");
        Expect.Equal(Agent.Get(new Key<string[]>("l")).SequenceEqual(words), true);
    }

    public void AMistakeThrowsAndChangesNothing()
    {
        Start(Idle, "'blackboard': {'n': {'type': 'int', 'default': 3}, 's': {'type': 'string'}, 'l': {'type': 'int[]', 'default': [1]}},");
        Refused(ErrorCode.WrongType, () => Agent.Set(new Key<double>("n"), 1.5));
        Refused(ErrorCode.WrongType, () => Agent.Get(new Key<string[]>("l")));
        Refused(ErrorCode.UnknownKey, () => Agent.Get(new Key<int>("m")));
        Expect.Throws<NotSupportedException>(() => Agent.Get(new Key<Unknown>("n")));
        Expect.Throws<System.Text.EncoderFallbackException>(() => Agent.Set(new Key<string>("s"), "\ud83d"));
        Expect.Throws<ArgumentException>(() => World.Load("main.tree.json\0x"));
        Expect.Equal((Agent.Get(new Key<int>("n")), Agent.Has(new Key<int>("m"))), (3, false));
        Agent.Remove();
        Refused(ErrorCode.StaleAgent, () => Agent.Get(new Key<int>("n")));
        Expect.Equal((Agent.Exists, Agent.Send("Hit"), default(Agent).Exists), (false, false, false));
    }

    public void AStructIsAValueTypeByItsFields()
    {
        Registry.ValueType<Stance>("stance");
        Registry.ValueType("loadout", new Loadout { IsDrawn = true });
        Start(Idle, "'blackboard': {'kit': {'type': 'loadout'}, 'stances': {'type': 'stance[]', 'default': ['lieLow']}},");
        var kit = new Key<Loadout>("kit");
        Expect.Equal(Agent.Get(kit).IsDrawn, true);
        Agent.Set(kit, new Loadout { Stance = Stance.LieLow, Spread = new() { IsWide = true, Angle = 2 }, Owner = (EntityId)9, Aim = new(0, 1, 0) });
        Expect.Equal(Agent.Get(new Key<Json>("kit")).Text.Replace('"', '\''),
            "{'aim':[0.0,1.0,0.0],'isDrawn':false,'owner':9,'spread':{'angle':2.0,'isWide':true},'stance':'lieLow'}");
        World.ForgetEntities([(EntityId)9]);
        Expect.Equal(Agent.Get(kit).Owner, EntityId.None);
        Expect.Equal(Agent.Get(new Key<Stance[]>("stances")).Single(), Stance.LieLow);
        Refused(ErrorCode.WrongType, () => Agent.Get(new Key<Stance>("kit")));
    }

    public void EventsCarryDataToGroups()
    {
        var amount = new Key<int>("amount");
        var hit = new AgentEvent("Hit");
        Registry.Action("Bleed", (name, context) =>
        {
            for (int rank = 0; context.TryGet(hit, amount, out int lost, rank); ++rank)
            {
                Note($"{name} {lost}");
            }
        });
        Start("{'type': 'Bleed'}", "'events': {'Hit': {'data': {'amount': 'int'}}}, 'shared': {'alert': {'type': 'bool'}},");
        Agent bob = World.Spawn(Tree, "bob", group: 2);
        Tree.Broadcast(hit.With(amount, 3));
        World.Group(2).Send(hit.With(amount, 4));
        Expect.Equal(Tick(), "ann 3, bob 3, bob 4");
        var alert = new Key<bool>("alert");
        World.Group(2).Set(alert, true);
        Expect.Equal((Agent.Get(alert), bob.Get(alert), World.Group(2).Members.Single()), (false, true, bob));
    }

    public void ATickMakesNoGarbage()
    {
        Param<string> clip = new("clip");
        Output<Vec3> spot = new("spot");
        State<long> ticks = new();
        Key<int> count = new("count");
        AgentEvent hit = new("Hit");
        int heard = 0;
        Registry.Decorator("Wrap", (_, context) => context.Children[0].Tick());
        Registry.Action("Work", (_, context) =>
        {
            context.Set(spot, new Vec3(context.Get(clip).Length, context.Random(), context.Now));
            context.Set(count, context.Get(count) + 1);
            heard += context.TryGet(hit, count, out int sent) ? sent : 0;
            return ++context.Get(ticks) < 3 ? Status.Running : Status.Success;
        }, clip, spot, ticks).OnEnd((_, context) => context.Agent.Send(hit.With(count, 1)));
        Start("{'type': 'Wrap', 'child': {'type': 'Work', 'params': {'clip': 'roar', 'spot': {'key': 'spot'}}}}",
            "'blackboard': {'spot': {'type': 'vec3'}, 'count': {'type': 'int'}}, 'events': {'Hit': {'data': {'count': 'int'}}},");
        long Allocated()
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < 3000; ++frame)
            {
                World.Tick(0.1);
                Agent.Set(count, Agent.Get(count));
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Allocated();
        Expect.Equal((Allocated(), Agent.Get(count), heard), (0L, 6000, 1999));
    }
}
