using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace Graft.Bench;

/// <summary>One way to run a workload. It returns what ticks all the creatures, and the bytes that it holds natively.</summary>
internal delegate (Action Tick, Func<long> NativeBytes) Entrant(Creature[] creatures);

/// <summary>The method of docs/performance.md: 200 frames of warm-up, and then ten rounds of 40, taken in turns.</summary>
internal static class Race
{
    private const int Agents = 10_000, Frames = 40;

    /// <summary>The first entrant is the yardstick. It returns whether all end with that checksum.</summary>
    public static bool Run(string workload, ulong checksum, params (string Name, Entrant Start)[] entrants)
    {
        Runner[] runners = [.. entrants.Select(entrant => new Runner(entrant.Start))];
        for (int round = 0; round < 10; ++round)
        {
            Array.ForEach(runners, runner => runner.Times.Add(runner.Play(Frames)));
        }
        foreach (var (runner, entrant) in runners.Zip(entrants, (runner, entrant) => (runner, entrant)))
        {
            Console.WriteLine(
                $"{workload,-6} {entrant.Name,-9} {runner.Median,8:F1} ns {runner.Median / runners[0].Median,6:F1} times " +
                $"{runner.Bytes / Agents,7} bytes an agent{(runner.Checksum == checksum ? "" : "  WRONG CHECKSUM")}");
        }
        return runners.All(runner => runner.Checksum == checksum);
    }

    private sealed class Runner
    {
        private readonly Creature[] creatures = [.. Enumerable.Range(0, Agents).Select(index => new Creature(index))];
        private readonly Action tick;

        public Runner(Entrant start)
        {
            long before = GC.GetTotalMemory(true);
            (tick, Func<long> nativeBytes) = start(creatures);
            Play(5 * Frames);
            Bytes = Math.Max(GC.GetTotalMemory(true) - before, 0) + nativeBytes();
        }

        public long Bytes { get; }
        public List<double> Times { get; } = [];
        public double Median => Times.OrderBy(time => time).ElementAt(Times.Count / 2);
        public ulong Checksum => creatures.Aggregate(0xcbf29ce484222325, (hash, creature) => creature.AddTo(hash));

        /// <summary>It gives the nanoseconds for one agent and one frame.</summary>
        public double Play(int frames)
        {
            var watch = new Stopwatch();
            for (int frame = 0; frame < frames; ++frame)
            {
                Array.ForEach(creatures, creature => creature.Sense());
                watch.Start();
                tick();
                watch.Stop();
            }
            return watch.Elapsed.TotalMilliseconds * 1e6 / frames / Agents;
        }
    }
}
