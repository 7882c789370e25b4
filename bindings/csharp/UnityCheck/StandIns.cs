// As much of Unity as the package uses, with the signatures of its scripting reference.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace UnityEngine
{
    public class Object
    {
        public static readonly List<Object> All = new();
        public string name = "";

        public Object() => All.Add(this);

        public static T FindAnyObjectByType<T>() where T : Object => All.OfType<T>().FirstOrDefault()!;
    }

    public class Transform : Object { public Vector3 position; }

    public class MonoBehaviour : Object { public Transform transform { get; } = new(); }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public class TextAsset : Object { public byte[] bytes { get; set; } = Array.Empty<byte>(); }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        // The check keeps to one axis.
        public static float Distance(Vector3 a, Vector3 b) => Math.Abs(a.x - b.x);
        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) =>
            new(current.x + Math.Clamp(target.x - current.x, -maxDistanceDelta, maxDistanceDelta), 0, 0);
    }

    public static class Time { public static float deltaTime => 0.5f; }

    public static class Application
    {
        public static bool isEditor { get; set; }
        public static string Opened { get; private set; } = "";
        public static void OpenURL(string url) => Opened = url;
    }

    public static class Resources
    {
        public static T Load<T>(string path) where T : Object =>
            UnityEditor.AssetDatabase.LoadAssetAtPath<T>($"Assets/Resources/{path}.asset");
        public static T[] FindObjectsOfTypeAll<T>() where T : Object => Object.All.OfType<T>().ToArray();
    }

    public enum LogType { Error, Assert, Warning, Log, Exception }

    public class Logger
    {
        public void Log(LogType logType, object message) => Console.Error.WriteLine($"{logType}: {message}");
    }

    public static class Debug
    {
        public static Logger unityLogger { get; } = new();
        public static void LogError(object message) => unityLogger.Log(LogType.Error, message);
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeFieldAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DisallowMultipleComponentAttribute : Attribute { }
}

namespace UnityEditor
{
    using Object = UnityEngine.Object;

    public class AssetPostprocessor { }

    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }

    public static class EditorApplication
    {
        public static Action? update, delayCall;
        public static Action<PlayModeStateChange>? playModeStateChanged;
        public static bool isPlaying { get; set; }
    }

    public static class AssemblyReloadEvents { public static Action? beforeAssemblyReload; }

    public static class EditorUtility { public static void SetDirty(Object target) { } }

    public static class AssetDatabase
    {
        private static readonly Dictionary<string, Object> assets = new();

        public static string[] GetAllAssetPaths() => Directory.GetFiles("Assets", "*", SearchOption.AllDirectories);
        public static bool IsValidFolder(string path) => Directory.Exists(path);
        public static string CreateFolder(string parentFolder, string newFolderName) =>
            Directory.CreateDirectory($"{parentFolder}/{newFolderName}").Name;
        public static void CreateAsset(Object asset, string path) => assets.Add(path, asset);
        public static void SaveAssetIfDirty(Object obj) { }

        public static T LoadAssetAtPath<T>(string assetPath) where T : Object
        {
            if (File.Exists(assetPath))
            {
                assets.TryAdd(assetPath, new UnityEngine.TextAsset { bytes = File.ReadAllBytes(assetPath) });
            }
            return (T)assets.GetValueOrDefault(assetPath)!;
        }
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class InitializeOnLoadMethodAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItemAttribute : Attribute { public MenuItemAttribute(string itemName) { } }
}
