namespace Graft;

/// <summary>What a tick of a node returns.</summary>
public enum Status { Failure, Success, Running }

/// <summary>Why a running node was stopped before it finished. Later releases may add reasons.</summary>
public enum HaltReason
{
    /// <summary>The tree went on with something else.</summary>
    Preempted,
    Reset,
    Reload,
    Removed,
    /// <summary>The node's own start or tick threw.</summary>
    Threw,
    /// <summary>It was saved while it waited for a wake, and now starts again.</summary>
    Load,
    /// <summary>The key from which a SubTree took its tree now holds another.</summary>
    Replaced,
}

/// <summary>Why an action that can sleep is being ticked. Later releases may add causes.</summary>
public enum WakeCause { None, Alarm, Edit, Load, Wake }

/// <summary>Where the look-up of a key starts. It goes on outwards, and ends with the globals.</summary>
public enum Scope { Node, Tree, Global, Group }

/// <summary>Names one request of one running action. It lasts through reloads and saves.</summary>
public readonly struct Ticket(ulong agentId, ulong number)
{
    public ulong AgentId { get; } = agentId;
    public ulong Number { get; } = number;
}
