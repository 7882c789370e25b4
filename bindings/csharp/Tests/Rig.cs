using System;
using System.Collections.Generic;
using System.Text;

namespace Graft.Tests;

/// <summary>A world whose entities are names. Trees are written with ' for ".</summary>
internal abstract class Rig : IDisposable
{
    private readonly List<string> notes = [];
    private string text = "";

    public StringBuilder Log { get; } = new();

    protected Registry<string> Registry { get; } = new();
    protected World<string> World { get; private set; } = null!;
    protected TreeHandle Tree { get; private set; }
    protected Agent Agent { get; private set; }

    public void Dispose() => World?.Dispose();

    protected World<string> NewWorld() => new(Registry, new WorldOptions
    {
        OnLog = (_, line) => Log.AppendLine(line),
        ReadFile = path => path == "main.tree.json" ? Encoding.UTF8.GetBytes(text.Replace('\'', '"')) : null,
    });

    protected void Start(string root, string declarations = "")
    {
        text = $"{{{declarations} 'root': {root}}}";
        World = NewWorld();
        Tree = World.Load("main.tree.json");
        Agent = World.Spawn(Tree, "ann");
    }

    protected ReloadReport Edit(string root)
    {
        text = $"{{'root': {root}}}";
        return World.Reload();
    }

    protected void Note(object? note) => notes.Add($"{note}");

    protected string TakeNotes()
    {
        string all = string.Join(", ", notes);
        notes.Clear();
        return all;
    }

    protected string Tick(double seconds = 0.1)
    {
        World.Tick(seconds);
        return TakeNotes();
    }

    protected static void Refused(ErrorCode code, Action action) => Expect.Equal(Expect.Throws<GraftException>(action).Code, code);
}
