// Times the guard and deep trees of tools/bench beside the same by hand. It starts in the project's root.
using Graft.Bench;

bool isGuardRight = Race.Run("guard", 0x842d143eb2f89256,
    ("by hand", Entrants.Hand(ByHand.Guard)), ("Graft", Entrants.Graft("tools/bench/trees/guard.tree.json")));
bool isDeepRight = Race.Run("deep", 0x77e48875f40f5b9d,
    ("by hand", Entrants.Hand(ByHand.Deep)), ("Graft", Entrants.Graft("tools/bench/trees/deep.tree.json")));
return isGuardRight && isDeepRight ? 0 : 1;
