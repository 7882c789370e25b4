#nullable enable
using System.Collections;
using Graft;
using Graft.Unity;
using UnityEngine;

namespace GraftSamples
{
    public class GuardWorld : GraftWorld
    {
        [SerializeField] private Transform player = null!;

        protected override void Register(Registry<GraftAgent> registry)
        {
            var range = new Param<float>("range", 6) { Min = 0 };
            registry.Condition("PlayerWithin", (guard, context) =>
                Vector3.Distance(guard.transform.position, player.position) < context.Get(range), range);
            registry.Action("Chase", (guard, context) => StepTowards(guard, player.position, context));

            var to = new Param<Vector3>("to");
            registry.Coroutine("WalkTo", (guard, run) => WalkTo(guard, run.Context.Get(to), run), to);
        }

        private static IEnumerator WalkTo(GraftAgent guard, Vector3 place, Run run)
        {
            while (StepTowards(guard, place, run.Context) == Status.Running)
            {
                yield return null;
            }
            yield return run.Seconds(1);
        }

        private static Status StepTowards(GraftAgent guard, Vector3 place, Context context)
        {
            guard.transform.position = Vector3.MoveTowards(guard.transform.position, place, 3 * (float)context.DeltaTime);
            return Vector3.Distance(guard.transform.position, place) < 0.01 ? Status.Success : Status.Running;
        }
    }
}
