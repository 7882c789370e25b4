#nullable enable
using UnityEditor;
using UnityEngine;

namespace Graft.Unity.Editor
{
    /// <summary>Opens the page that edits the trees and, in play, shows what the agents are doing.</summary>
    internal static class GraftMenu
    {
        private static Debugger? debugger;
        private static World<GraftAgent>? shown;
        /// <summary>Outside play, it only tells the page of the game's node types.</summary>
        private static World<GraftAgent>? standIn;

        [InitializeOnLoadMethod]
        internal static void Subscribe()
        {
            EditorApplication.update += Serve;
            EditorApplication.playModeStateChanged += _ => Close();
            // No thread or callback of a world may outlive the scripts.
            AssemblyReloadEvents.beforeAssemblyReload += () =>
            {
                Close();
                foreach (GraftWorld component in Resources.FindObjectsOfTypeAll<GraftWorld>())
                {
                    component.EndWorld();
                }
            };
        }

        [MenuItem("Window/Graft Editor")]
        internal static void Open()
        {
            GraftWorld component = Object.FindAnyObjectByType<GraftWorld>();
            if (component == null)
            {
                Debug.LogError("Put a GraftWorld in the scene first. It has the game's node types.");
                return;
            }
            World<GraftAgent> world = EditorApplication.isPlaying ? component.World : standIn ??= component.CreateWorld();
            if (debugger == null || shown != world)
            {
                debugger?.Dispose();
                shown = world;
                debugger = world.StartDebugger(new DebuggerOptions
                {
                    EditableFolder = "Assets",
                    AgentName = agent => world.EntityOf(agent).name,
                });
            }
            Application.OpenURL(debugger.Url() + (EditorApplication.isPlaying ? "" : "#edit"));
        }

        private static void Serve()
        {
            try
            {
                debugger?.Serve();
            }
            catch (System.ObjectDisposedException)
            {
                Close();  // Its scene was unloaded.
            }
        }

        private static void Close()
        {
            debugger?.Dispose();
            standIn?.Dispose();
            (debugger, shown, standIn) = (null, null, null);
        }
    }
}
