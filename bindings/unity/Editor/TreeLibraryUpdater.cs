#nullable enable
using System;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Graft.Unity.Editor
{
    /// <summary>Lists every tree in the library whenever one is added, moved or deleted.</summary>
    internal sealed class TreeLibraryUpdater : AssetPostprocessor
    {
        private const string LibraryPath = "Assets/Resources/" + TreeLibrary.ResourceName + ".asset";

        private static bool IsTree(string path) =>
            path.StartsWith("Assets/", StringComparison.Ordinal) && path.EndsWith(".tree.json", StringComparison.Ordinal);

        /// <summary>Unity calls it by its name.</summary>
        internal static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            if (imported.Concat(deleted).Concat(moved).Concat(movedFrom).Any(path => IsTree(path) || path == LibraryPath))
            {
                EditorApplication.delayCall += UpdateLibrary;
            }
        }

        /// <summary>Trees that were there before the package get no import of their own.</summary>
        [InitializeOnLoadMethod]
        internal static void UpdateSoon() => EditorApplication.delayCall += UpdateLibrary;

        private static void UpdateLibrary()
        {
            string[] paths = AssetDatabase.GetAllAssetPaths().Where(IsTree).OrderBy(path => path, StringComparer.Ordinal).ToArray();
            TreeLibrary library = AssetDatabase.LoadAssetAtPath<TreeLibrary>(LibraryPath);
            if (library == null)
            {
                if (paths.Length == 0)
                {
                    return;
                }
                if (!AssetDatabase.IsValidFolder("Assets/Resources"))
                {
                    AssetDatabase.CreateFolder("Assets", "Resources");
                }
                library = ScriptableObject.CreateInstance<TreeLibrary>();
                AssetDatabase.CreateAsset(library, LibraryPath);
            }
            if (library.Fill(paths, paths.Select(path => AssetDatabase.LoadAssetAtPath<TextAsset>(path)).ToArray()))
            {
                EditorUtility.SetDirty(library);
                AssetDatabase.SaveAssetIfDirty(library);
            }
        }
    }
}
