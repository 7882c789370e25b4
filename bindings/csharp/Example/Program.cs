using Graft;

var registry = new Registry<Guard>();
var range = new Param<double>("range", 6) { Min = 0 };
registry.Condition("PlayerWithin", (guard, context) => guard.Distance <= context.Get(range), range);
registry.Action("Patrol", (guard, _) => guard.Walk()).OnHalt((_, _) => Console.WriteLine("patrol halted"));

registry.Add("Volley", new Volley());

registry.AsyncAction("Shout", async (guard, run) =>
{
    Console.WriteLine("Who goes there?");
    await run.Seconds(0.5);
});

using var world = new World<Guard>(registry, new WorldOptions { HotReload = true });
var guard = new Guard();
Agent agent = world.Spawn(world.Load("guard.tree.json"), guard);
while (agent.Status != Status.Success)
{
    world.Tick(0.1);  // It also applies any saved edit of the file.
    Thread.Sleep(100);
}

var ammo = new Key<int>("ammo");
Console.WriteLine($"{agent.Get(ammo)} shots are left");
agent.Send(new AgentEvent("Hit").With(new Key<int>("amount"), 3));

byte[] save = world.Save();
world.LoadSave(save, id => guard);

using Debugger debugger = world.StartDebugger(new DebuggerOptions { EditableFolder = "." });
Console.WriteLine(debugger.Url(agent));

sealed class Guard
{
    public double Distance { get; private set; } = 6;

    public Status Walk() => --Distance > 0 ? Status.Running : Status.Success;
}

sealed class Volley : ActionNode<Guard>
{
    private readonly Param<int> shots = new("shots", 3) { Min = 1 };
    private readonly Output<int> ammo = new("ammo");
    private readonly State<int> fired = new();

    protected override Status Tick(Guard guard, Context context)
    {
        context.Set(ammo, context.Get(ammo) - 1);
        return ++context.Get(fired) < context.Get(shots) ? Status.Running : Status.Success;
    }
}
