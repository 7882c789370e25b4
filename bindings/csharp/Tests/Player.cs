using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Graft.Tests;

/// <summary>The player of tests/bindings/conformance.mjs.</summary>
[System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1001", Justification = "The process ends with it.")]
internal sealed class Player
{
    private static readonly State<Progress> progress = new();

    private readonly Dictionary<string, string> files = [];
    private readonly Dictionary<(int Entity, string Name), string[]> scripts = [];
    private readonly Dictionary<int, string> calls = [];
    private Registry<int> registry = new();
    private World<int> world = new(new());

    private struct Progress
    {
        public ulong Ticks;
    }

    public void Play()
    {
        while (Console.ReadLine() is { } line)
        {
            string[] words = [.. line.Split(' ').SkipLast(1).Select(hex => Encoding.UTF8.GetString(FromHex(hex)))];
            Console.WriteLine(string.Concat((Ask(words) ?? Obey(words)).Select(word => ToHex(Encoding.UTF8.GetBytes(word)) + ' ')));
        }
    }

    private static byte[] FromHex(string hex) =>
        [.. Enumerable.Range(0, hex.Length / 2).Select(index => Convert.ToByte(hex.Substring(2 * index, 2), 16))];

    private static string ToHex(byte[] bytes) => BitConverter.ToString(bytes).Replace("-", "").ToLowerInvariant();

    private static int Number(string word) => int.Parse(word, CultureInfo.InvariantCulture);

    private static string Word(Status? status) => $"{status}".ToLowerInvariant();

    private static IEnumerable<(Key<Json> Key, Json Value)> Pairs(string[] words) =>
        Enumerable.Range(0, words.Length / 2).Select(index => (new Key<Json>(words[2 * index]), new Json(words[(2 * index) + 1])));

    private Agent AgentOf(string[] words) => world.Agents[Number(words[1]) - 1];

    private IEnumerable<string>? Ask(string[] words) => words[0] switch
    {
        "reload" => world.Reload().RefusedFiles,
        "tick" => Tick(double.Parse(words[1], CultureInfo.InvariantCulture)),
        "status" => [Word(AgentOf(words).Status)],
        "running" => AgentOf(words).RunningActions.Select(action => action.Type),
        "states" => AgentOf(words).States,
        "get" => [AgentOf(words).Get(new Key<Json>(words[2])).Text],
        "hash" => [$"{world.StateHash()}"],
        "save" => [ToHex(world.Save())],
        _ => null,
    };

    private string[] Obey(string[] words)
    {
        Action command = words[0] switch
        {
            "begin" => Begin,
            "type" => () => AddType(words[1], words[2]).AllowAnyParams(),
            "script" => () => scripts[(Number(words[1]), words[2])] = [.. words.Skip(3)],
            "file" => () => files[words[1]] = words[2],
            "world" => MakeWorld,
            "spawn" => () => Spawn(words[1], Number(words[2]), ulong.Parse(words[3], CultureInfo.InvariantCulture), Number(words[4])),
            "reset" => () => AgentOf(words).Reset(),
            "set" => () => AgentOf(words).Set(new Key<Json>(words[2]), new Json(words[3])),
            "send" => () => AgentOf(words).Send(Pairs([.. words.Skip(3)]).Aggregate(new AgentEvent(words[2]), (sent, field) => sent.With(field.Key, field.Value))),
            "load" => () => world.LoadSave(FromHex(words[1]), id => (int)id),
            _ => throw new ArgumentException(words[0]),
        };
        command();
        return [];
    }

    private void Begin()
    {
        registry = new();
        files.Clear();
        scripts.Clear();
    }

    private void Spawn(string path, int entity, ulong seed, int group) =>
        world.Spawn(world.Load(path), entity, (EntityId)entity, (ulong)group, seed);

    private void MakeWorld()
    {
        world.DiscardAgents();
        world.Dispose();
        world = new(registry, new WorldOptions
        {
            OnLog = (_, _) => { },
            ReadFile = path => files.TryGetValue(path, out string? text) ? Encoding.UTF8.GetBytes(text) : null,
        });
    }

    private string[] Tick(double seconds)
    {
        world.Tick(seconds);
        string[] lines = [.. world.Agents.Select(agent => $"{calls.GetValueOrDefault(world.EntityOf(agent))}=> {Word(agent.Status)}")];
        calls.Clear();
        return lines;
    }

    private void Trace(int entity, string token) => calls[entity] = $"{calls.GetValueOrDefault(entity)}{token} ";

    private NodeType<int> AddType(string kind, string name) => kind switch
    {
        "condition" => registry.Condition(name, (entity, _) =>
        {
            Trace(entity, $"{name}={scripts[(entity, name)][0]}");
            return scripts[(entity, name)][0] == "true";
        }),
        "service" => registry.Service(name, (entity, context) =>
        {
            Trace(entity, '@' + name);
            foreach (var (key, value) in Pairs(scripts[(entity, name)]))
            {
                context.Set(key, value);
            }
        }),
        _ => registry.Action(name, (entity, context) =>
        {
            string[] script = scripts[(entity, name)];
            string status = script[Math.Min((int)context.Get(progress).Ticks++, script.Length - 1)];
            Trace(entity, $"{(context.IsStarting ? "+" : "")}{name}={status}");
            return Enum.Parse<Status>(status, ignoreCase: true);
        }, progress).OnHalt((entity, _) => Trace(entity, '-' + name)),
    };
}
