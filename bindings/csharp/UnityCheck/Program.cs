// Plays Unity's part, in a folder whose Assets/Guard holds the sample.
using System;
using System.IO;
using System.Linq;
using System.Net.Http;
using System.Reflection;
using System.Threading;
using Graft.Tests;
using Graft.Unity.Editor;
using GraftSamples;
using UnityEditor;
using UnityEngine;

namespace Graft.Unity.Check
{
    internal static class Program
    {
        private const string TreePath = "Assets/Guard/guard.tree.json";
        private const BindingFlags Hidden = BindingFlags.Instance | BindingFlags.NonPublic;

        private static readonly GuardWorld world = new();
        private static readonly GraftAgent guard = new() { name = "guard" };
        private static readonly Transform player = new() { position = new Vector3(100, 0, 0) };

        private static string Doing => string.Join(" ", guard.Agent.RunningActions);

        private static void Send(MonoBehaviour target, string message) =>
            target.GetType().GetMethod(message, Hidden)!.Invoke(target, null);

        private static void Main()
        {
            GraftMenu.Subscribe();
            string[] none = Array.Empty<string>();
            TreeLibraryUpdater.OnPostprocessAllAssets(new[] { TreePath }, none, none, none);
            EditorApplication.delayCall!();
            typeof(GuardWorld).GetField("player", Hidden)!.SetValue(world, player);
            typeof(GraftAgent).GetField("tree", Hidden)!.SetValue(guard, AssetDatabase.LoadAssetAtPath<TextAsset>(TreePath));

            Application.isEditor = true;
            TheMenuOpensThePage();
            EditorApplication.isPlaying = true;
            AnEditReloadsAndScriptsReloadCleanly();
            Application.isEditor = false;
            APlayerNeedsNoDisk();
            Console.WriteLine("the Unity package works on stand-ins");
        }

        private static void TheMenuOpensThePage()
        {
            GraftMenu.Open();
            string page = Application.Opened.Split('#')[0];
            using var client = new HttpClient(new HttpClientHandler { UseProxy = false });
            Expect.Contains(client.GetStringAsync(page).Result, "<title>Graft");
            EditorApplication.update!();
            EditorApplication.playModeStateChanged!(PlayModeStateChange.ExitingEditMode);
            Expect.Throws<AggregateException>(() => client.GetStringAsync(page).Wait());
        }

        private static void AnEditReloadsAndScriptsReloadCleanly()
        {
            Send(guard, "OnEnable");
            Send(world, "Update");
            Send(world, "FixedUpdate");
            Expect.Equal(guard.transform.position.x, 1.5f);
            File.WriteAllText(TreePath, File.ReadAllText(TreePath).Replace("\"PlayerWithin\"", "\"PlayerWithin\", \"params\": {\"range\": 200}"));
            for (int tries = 0; Doing != "Chase" && tries < 3000; ++tries)
            {
                Thread.Sleep(10);
                Send(world, "Update");
            }
            Expect.Equal(Doing, "Chase");

            GraftMenu.Open();
            AssemblyReloadEvents.beforeAssemblyReload!();
            Expect.Equal(guard.Agent.Exists, false);
            Send(guard, "OnDisable");
            EditorApplication.update!();
        }

        private static void APlayerNeedsNoDisk()
        {
            File.Delete(TreePath);
            Send(guard, "OnEnable");
            Send(world, "Update");
            Expect.Equal(Doing, "WalkTo");
            byte[] save = world.World.Save();
            Send(guard, "OnDisable");
            Expect.Equal(world.LoadSave(save, _ => guard).Interrupted.Single().Type, "WalkTo");
            Expect.Equal(guard.Agent.Exists, true);
            Send(world, "OnDestroy");
            Send(guard, "OnDisable");
        }
    }
}
