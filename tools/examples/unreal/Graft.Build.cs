using System.IO;
using UnrealBuildTool;

public class Graft : ModuleRules
{
    public Graft(ReadOnlyTargetRules Target) : base(Target)
    {
        Type = ModuleType.External;
        string Prefix = Path.Combine(ModuleDirectory, Target.Platform.ToString());
        PublicSystemIncludePaths.Add(Path.Combine(Prefix, "include"));
        PublicAdditionalLibraries.AddRange(Directory.GetFiles(Path.Combine(Prefix, "lib")));
    }
}
