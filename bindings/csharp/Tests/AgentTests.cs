using System.Linq;

namespace Graft.Tests;

internal sealed class AgentTests : Rig
{
    public void AnAgentsTreeClockAndIntervalCanChange()
    {
        Registry.Action("Step", (_, context) =>
        {
            Note((int)(context.DeltaTime * 100));
            return Status.Running;
        }).OnHalt((_, _) => Note("halted"));
        Start("{'type': 'Step'}");
        Agent.SetTimeScale(2);
        Expect.Equal(Tick(0.25), "50");
        Agent.SetTickInterval(4);
        Expect.Equal(Enumerable.Range(0, 8).Count(_ => Tick() != ""), 2);
        Agent.SetTree(Tree);
        Expect.Equal(TakeNotes(), "halted");
    }

    public void ANodeSendsToTheOthersOfItsGroup()
    {
        var call = new AgentEvent("Call");
        Registry.Action("Chat", (name, context) =>
        {
            if (name == "ann" && context.Now < 0.15)
            {
                context.SendToGroup(call);
            }
            if (context.Take(call))
            {
                Note(name);
            }
            return Status.Running;
        });
        Start("{'type': 'Chat'}", "'events': {'Call': {}},");
        Agent.SetGroup(5);
        World.Spawn(Tree, "bob").SetGroup(5);
        World.Spawn(Tree, "cy");
        Expect.Equal(Tick() + Tick() + Tick(), "bob");
    }

    public void ACompositeReadsWeightsAndKnowsWhichParamsItHas()
    {
        var given = new Param<int>("given", 1);
        var absent = new Param<int>("absent") { IsOptional = true };
        Registry.Composite("Weigh", (_, context) =>
        {
            double[] weights = new double[2];
            context.Children.ReadWeights(weights);
            Note($"{weights[0]} {weights[1]} {context.IsGiven(given)} {context.IsGiven(absent)}");
            return Status.Success;
        }, given, absent).WithTraits("{\"takes_weights\": true}");
        Start("{'type': 'Weigh', 'children': [{'type': 'AlwaysSuccess', 'weight': 2}, {'type': 'AlwaysSuccess', 'weight': {'expr': '3 + 4'}}]}");
        Expect.Equal(Tick(), "2 7 True False");
    }

    public void AGuardInAChildThatWasPassedOverInterrupts()
    {
        bool sees = false;
        Registry.Condition("Sees", (_, _) => sees);
        Registry.Composite("Prefer", (_, context) =>
            context.Children[0].Status == null && context.Children[0].Tick() == Status.Success
                ? Status.Success
                : context.Children[0].Interrupt() ?? context.Children[1].Tick()).WithTraits("{\"watches_guards\": true}");
        Start("{'type': 'Prefer', 'children': [{'type': 'MemSequence', 'abort': 'lower_priority', 'children': [{'type': 'Sees'}]}, {'type': 'AlwaysRunning'}]}");
        Tick();
        Tick();
        Expect.Equal(Agent.Status, Status.Running);
        sees = true;
        Tick();
        Expect.Equal(Agent.Status, Status.Success);
    }

    public void ANodeThatLetsItsAgentSleepIsTickedAtTheTimeThatItGave()
    {
        Registry.Decorator("Doze", (_, context) =>
        {
            context.WakeAt(1);
            return context.Now >= 1 ? Status.Success : Status.Running;
        }).WithTraits("{\"lets_agent_sleep\": true}");
        Start("{'type': 'Doze', 'child': {'type': 'AlwaysRunning'}}");
        Tick(0.5);
        Tick(0.25);
        Expect.Equal(Agent.Status, Status.Running);
        Tick(0.25);
        Expect.Equal(Agent.Status, Status.Success);
    }
}
