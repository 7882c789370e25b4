#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Graft.Unity
{
    public enum TickMoment { Update, FixedUpdate, Manual }

    /// <summary>Derive from it, and put one in the scene. Disabling it pauses its agents.</summary>
    public abstract class GraftWorld : MonoBehaviour
    {
        [SerializeField] private TickMoment tickIn = TickMoment.Update;

        [NonSerialized] private World<GraftAgent>? world;

        /// <summary>It is made when it is first needed.</summary>
        public World<GraftAgent> World => world ??= CreateWorld();

        /// <summary>In the editor, trees come from the disk and reload. In a player, they come from the tree library.</summary>
        public World<GraftAgent> CreateWorld()
        {
            var registry = new Registry<GraftAgent>();
            registry.Alias<Vector3, Vec3>(
                vector => new Vec3(vector.x, vector.y, vector.z),
                vector => new Vector3((float)vector.X, (float)vector.Y, (float)vector.Z));
            Register(registry);
            return new World<GraftAgent>(registry, new WorldOptions
            {
                HotReload = Application.isEditor,
                ReadFile = Application.isEditor ? null : new Func<string, byte[]?>(TreeLibrary.Load().Read),
                OnLog = Log,
            });
        }

        /// <summary>Loads a save of <see cref="World"/>, and hands each component its agent.</summary>
        public LoadSaveReport LoadSave(byte[] save, Func<Graft.EntityId, GraftAgent> componentOf)
        {
            var before = new List<GraftAgent>();
            foreach (Agent agent in World.Agents)
            {
                before.Add(World.EntityOf(agent));
            }
            LoadSaveReport report = World.LoadSave(save, componentOf);
            before.ForEach(component => component.Agent = default);
            foreach (Agent agent in World.Agents)
            {
                World.EntityOf(agent).Agent = agent;
            }
            return report;
        }

        /// <summary>Ends the world and its threads. The next use makes a new one.</summary>
        public void EndWorld()
        {
            world?.Dispose();
            world = null;
        }

        protected abstract void Register(Registry<GraftAgent> registry);

        protected virtual void Update() => TickIn(TickMoment.Update);

        protected virtual void FixedUpdate() => TickIn(TickMoment.FixedUpdate);

        protected virtual void OnDestroy() => EndWorld();

        private void TickIn(TickMoment moment)
        {
            if (tickIn == moment)
            {
                // Inside FixedUpdate, this is the fixed step.
                World.Tick(Time.deltaTime);
            }
        }

        private static void Log(LogLevel level, string line)
        {
            LogType type = level == LogLevel.Error ? LogType.Error : LogType.Warning;
            // The console reads tags in a message as markup. A space with no width keeps a designer's text as text.
            Debug.unityLogger.Log(level == LogLevel.Info ? LogType.Log : type, (object)line.Replace("<", "<\u200B"));
        }
    }
}
