#nullable enable
using System;
using UnityEngine;

namespace Graft.Unity
{
    /// <summary>It runs a tree for as long as it is enabled. Nodes get it as their entity.</summary>
    [DisallowMultipleComponent]
    public class GraftAgent : MonoBehaviour
    {
        [SerializeField, Tooltip("A *.tree.json file.")] private TextAsset? tree = null;
        [SerializeField, Tooltip("Without one, the scene's is found.")] private GraftWorld? world = null;
        [SerializeField, Tooltip("Keys and saves know it by this. With 0, it gets the next.")] private ulong id = 0;
        [SerializeField, Tooltip("Agents of one group share keys. 0 is none.")] private ulong group = 0;

        /// <summary>It exists while the component is enabled.</summary>
        public Agent Agent { get; internal set; }

        protected virtual void OnEnable()
        {
            GraftWorld? owner = world != null ? world : FindAnyObjectByType<GraftWorld>();
            if (owner == null || tree == null)
            {
                throw new InvalidOperationException($"{name} needs a tree, and a GraftWorld in the scene.");
            }
            TreeHandle loaded = owner.World.Load(TreeLibrary.Load().PathOf(tree));
            Agent = owner.World.Spawn(loaded, this, (Graft.EntityId)id, group);
        }

        protected virtual void OnDisable()
        {
            if (Agent.Exists)
            {
                Agent.Remove();
            }
            Agent = default;
        }
    }
}
