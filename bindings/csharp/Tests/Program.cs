// Runs each public method of each Rig as a test. With the argument "play", it is the player of conformance.mjs.
using System;
using System.Linq;
using System.Reflection;
using Graft.Tests;

if (args.Contains("play"))
{
    new Player().Play();
    return 0;
}
int failures = 0, count = 0;
foreach (Type type in typeof(Rig).Assembly.GetTypes().Where(type => type.IsSubclassOf(typeof(Rig))))
{
    foreach (MethodInfo test in type.GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly))
    {
        ++count;
        using var rig = (Rig)Activator.CreateInstance(type)!;
        try
        {
            test.Invoke(rig, null);
        }
        catch (TargetInvocationException failure)
        {
            ++failures;
            Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}\n{rig.Log}");
        }
    }
}
Console.WriteLine($"{count - failures} passed, {failures} failed");
return failures == 0 && count > 0 ? 0 : 1;
