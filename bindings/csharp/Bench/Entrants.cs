using System;

namespace Graft.Bench;

internal static class Entrants
{
    public static Entrant Hand(Action<Creature> tick) => creatures => (() => Array.ForEach(creatures, tick), () => 0);

    public static Entrant Graft(string path) => creatures =>
    {
        var world = new World<Creature>(Types(), new WorldOptions { OnLog = (_, _) => { } });
        TreeHandle tree = world.Load(path);
        Array.ForEach(creatures, creature => world.Spawn(tree, creature));
        return (() => world.Tick(1.0 / 60), () => world.NativeBytes);
    };

    private static Registry<Creature> Types()
    {
        Param<int> bit = new("bit"), tag = new("tag"), length = new("length");
        var registry = new Registry<Creature>();
        registry.Condition("Flag", (self, context) => self.Flag(context.Get(bit)), bit);
        registry.Condition("HasAmmo", (self, _) => self.HasAmmo());
        registry.Condition("Never", (_, _) => false);
        registry.Action("Step", (self, context) => self.Step(context.Get(tag)), tag);
        registry.Action("Fire", (self, _) => self.Fire());
        registry.Action("Refill", (self, _) => self.Refill());
        registry.Action("Work", (self, context) => self.Work(context.Get(tag), context.Get(length), context.IsStarting) ? Status.Running : Status.Success, tag, length)
            .OnHalt((self, context) => self.HaltWork(context.Get(tag)));
        return registry;
    }
}
