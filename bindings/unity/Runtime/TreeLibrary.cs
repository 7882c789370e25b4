#nullable enable
using System;
using System.Linq;
using UnityEngine;

namespace Graft.Unity
{
    /// <summary>The project's trees and their paths, so that a player can follow one to its subtrees. The editor keeps it.</summary>
    public sealed class TreeLibrary : ScriptableObject
    {
        public const string ResourceName = "GraftTrees";

        [SerializeField] private string[] paths = Array.Empty<string>();
        [SerializeField] private TextAsset[] files = Array.Empty<TextAsset>();

        public static TreeLibrary Load()
        {
            TreeLibrary library = Resources.Load<TreeLibrary>(ResourceName);
            return library != null
                ? library
                : throw new InvalidOperationException("The project has no *.tree.json file yet.");
        }

        public string PathOf(TextAsset tree)
        {
            int index = Array.IndexOf(files, tree);
            return index >= 0 ? paths[index] : throw new ArgumentException($"{tree.name} is no *.tree.json file under Assets.");
        }

        public byte[]? Read(string path)
        {
            int index = Array.IndexOf(paths, path);
            return index >= 0 ? files[index].bytes : null;
        }

        /// <summary>It returns whether anything has changed.</summary>
        public bool Fill(string[] newPaths, TextAsset[] newFiles)
        {
            bool isSame = paths.SequenceEqual(newPaths) && files.SequenceEqual(newFiles);
            (paths, files) = (newPaths, newFiles);
            return !isSame;
        }
    }
}
